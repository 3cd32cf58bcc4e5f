"""Asking a worker to do something. Tasks go by name, so the web server loads no model library."""

from celery import current_app
from django.db import transaction

SWEEP_SECONDS = 15


def enqueue(task: str, *ids: int) -> None:
    """Send a task once the transaction commits. The sweep makes up for a lost message."""
    transaction.on_commit(lambda: current_app.send_task(task, ids), robust=True)
