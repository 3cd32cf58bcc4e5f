"""Asking a worker to do something. Tasks go by name, so the web server loads no model library."""

import threading
from collections.abc import Callable
from typing import Any

from celery import current_app
from django.db import transaction
from django.utils.module_loading import import_string

SWEEP_SECONDS = 15
_importing = threading.Lock()  # two threads that import a cycle of modules can deadlock


def enqueue(task: str, *ids: int) -> None:
    """Send a task once the transaction commits. The sweep makes up for a lost message."""
    transaction.on_commit(lambda: current_app.send_task(task, ids), robust=True)


def service(path: str) -> Callable[..., Any]:
    """A function in `editor.services`, imported when it is first called."""

    def run(*arguments: object) -> Any:
        with _importing:
            work = import_string(f"editor.services.{path}")
        return work(*arguments)

    return run


def one_at_a_time(work: Callable[[], None]) -> Callable[[], None]:
    """For a task that finds its own work: two threads on it would both do the same."""
    busy, wanted = threading.Lock(), threading.Event()

    def run() -> None:
        wanted.set()
        while wanted.is_set() and busy.acquire(blocking=False):
            try:
                wanted.clear()
                work()
            finally:
                busy.release()

    return run
