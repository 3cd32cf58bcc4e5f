"""Asking a worker to do something. Tasks go by name, so the web server loads no model library."""

import logging
import threading
import time
import zlib
from collections.abc import Callable
from typing import Any

from celery import current_app
from django.db import connection, transaction
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)
SWEEP_SECONDS = 15
_TURN_SECONDS = 1
_importing = threading.Lock()  # two threads that import a cycle of modules can deadlock


def enqueue(task: str, *ids: int) -> None:
    """Send a task once the transaction commits. The sweep makes up for a lost message."""

    def send() -> None:
        try:
            current_app.send_task(task, ids)
        except OperationalError:
            log.warning("The queue is away, so %s waits for the next sweep.", task)

    transaction.on_commit(send, robust=True)


def load(path: str) -> Any:
    """A function in `editor.services`."""
    with _importing:
        return import_string(f"editor.services.{path}")


def service(path: str) -> Callable[..., Any]:
    """The same, imported when it is first called."""

    def run(*arguments: object) -> Any:
        return load(path)(*arguments)

    return run


def one_at_a_time(work: Callable[[], None], apart: float = 0) -> Callable[[], None]:
    """For a task that finds its own work: two threads on it would both do the same.

    Rounds that follow each other start `apart` seconds apart, so that each takes more at once.
    """
    busy, wanted = threading.Lock(), threading.Event()

    def run() -> None:
        wanted.set()
        while wanted.is_set() and busy.acquire(blocking=False):
            try:
                wanted.clear()
                rested = time.monotonic() + apart
                work()
                if wanted.is_set():
                    time.sleep(max(rested - time.monotonic(), 0))
            finally:
                busy.release()

    return run


def on_one_worker(name: str, work: Callable[[], None]) -> Callable[[], None]:
    """The same among processes that share PostgreSQL. The sweep makes up for a turn given up."""

    def ask(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [zlib.crc32(name.encode())])
            return bool(cursor.fetchone()[0])

    def run() -> None:
        if connection.vendor != "postgresql":
            return work()
        # A task that sends for itself again still has the lock when the message arrives.
        deadline = time.monotonic() + _TURN_SECONDS
        while not ask("pg_try_advisory_lock"):
            if time.monotonic() > deadline:
                return None
            time.sleep(0.1)
        try:
            return work()
        finally:
            ask("pg_advisory_unlock")

    return run
