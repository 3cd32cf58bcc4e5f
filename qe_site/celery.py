"""The Celery app."""

import os
from typing import Any

from celery import Celery
from celery.signals import worker_ready

from editor.queue import SWEEP_SECONDS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qe_site.settings")
# Numeric libraries' threads spin while they wait for each other, so sharing a core with scoring
# makes a fit ten times as slow. They are left one core short.
os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
app = Celery("emendo", include=["editor.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@worker_ready.connect
def keep_sweeping(sender: Any, **_: object) -> None:
    """Each scoring worker sweeps by its own timer, so no scheduler process is needed."""
    if app.conf.task_default_queue in app.amqp.queues.consume_from:
        app.send_task("sweep", [True])
        sender.timer.call_repeatedly(SWEEP_SECONDS, app.send_task, ("sweep",))
