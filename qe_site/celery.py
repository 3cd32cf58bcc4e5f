"""The Celery app."""

import gc
import logging
import os
import threading
import time
from collections.abc import Callable
from itertools import chain, repeat

from celery import Celery
from celery.signals import task_prerun, worker_ready
from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections
from kombu.exceptions import OperationalError as BrokerError

from editor.queue import SWEEP_SECONDS, load, service

log = logging.getLogger(__name__)
_JOIN_SECONDS, _OUTAGE_SECONDS, _SET_UP_SECONDS = 1, 3, 120
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_FIRST_WANTED = {"imports": "importing.import_document", "scoring": "estimates.score_batch"}
_OUTAGES = (BrokerError, InterfaceError, OperationalError)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qe_site.settings")
# Numeric libraries' threads spin while they wait for each other, so sharing a core with scoring
# makes a fit ten times as slow. They are left one core short.
os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
app = Celery("emendo", include=["editor.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@worker_ready.connect
def keep_sweeping(**_: object) -> None:
    """Each scoring worker sweeps by its own timer, so no scheduler process is needed."""
    if app.conf.task_default_queue in app.amqp.queues.consume_from:
        starts = chain([True], repeat(False))
        every(SWEEP_SECONDS, lambda: app.send_task("sweep", [next(starts)]))


@worker_ready.connect
def collect_garbage_seldom(**_: object) -> None:
    """A batch is many objects and no garbage, and Python would look for some every 700."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@worker_ready.connect
def get_ready(**_: object) -> None:
    """So that the first upload does not wait for code to load."""
    for queue in _FIRST_WANTED.keys() & app.amqp.queues.consume_from:
        load(_FIRST_WANTED[queue])


@worker_ready.connect
def keep_reporting(**_: object) -> None:
    """For the status page."""
    queues = sorted(app.amqp.queues.consume_from)
    every(SWEEP_SECONDS, lambda: service("status.report_worker")(queues))


@worker_ready.connect
def join_the_other_workers(**_: object) -> None:
    """A message reaches one machine. Each needs the base model, and each can share the scoring."""
    queues = set(app.amqp.queues.consume_from) if settings.REDIS_URL else set()
    if queues - {"imports"}:
        every(_SET_UP_SECONDS, service("base_model.install_here"))
    if app.conf.task_default_queue in queues:
        every(_JOIN_SECONDS, _score_with_the_others)


def _score_with_the_others() -> None:
    while service("scoring_queue.waiting")().exists():
        rested = time.monotonic() + _JOIN_SECONDS / 2
        app.tasks["score"].run()
        time.sleep(max(rested - time.monotonic(), 0))


@task_prerun.connect
def drop_broken_connections(**_: object) -> None:
    close_old_connections()


def every(seconds: float, action: Callable[[], object]) -> None:
    """Now and from then on. Celery's own timer stops whenever the broker does."""

    def keep_on() -> None:
        while True:
            try:
                close_old_connections()
                action()
            except _OUTAGES as error:
                log.warning("The database or the queue is away (%s).", type(error).__name__)
                time.sleep(_OUTAGE_SECONDS)
            except Exception:
                log.exception("A worker's round failed")
            time.sleep(seconds)

    threading.Thread(target=keep_on, daemon=True).start()
