"""Running long work so that it is done once, shows its progress, and survives a lost worker."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from editor.errors import RefusedError
from editor.formats import FormatError
from editor.models import (
    BaseSetup,
    Corpus,
    Document,
    EstimateRequest,
    Job,
    LabelUpload,
    MemoryUpload,
    ModelVersion,
    Status,
    Translation,
)
from editor.models.job import PENDING, StoppedError, unattended
from scoring.errors import ScoringError

log = logging.getLogger(__name__)
AnyJob = TypeVar("AnyJob", bound=Job)
MOST_ATTEMPTS = 3
_BEAT_SECONDS = 0.4
# Every kind of job, with its name on the Status page.
KINDS: dict[Any, str] = {
    BaseSetup: "set-up",
    Corpus: "corpus",
    Document: "document",
    EstimateRequest: "",  # its caller is told how it ended, and then it is deleted
    LabelUpload: "past-work",
    MemoryUpload: "memory",
    ModelVersion: "training",
    Translation: "translation",
}


def run(
    found: QuerySet[AnyJob],
    work: Callable[[AnyJob], None],
    undo: Callable[[AnyJob], None] = lambda job: None,
) -> None:
    """Do the one job in `found`, unless another worker is on it or it is over.

    `undo` clears what a failed or interrupted attempt left behind.
    """
    now = timezone.now()
    claim = {"status": Status.RUNNING, "started_at": now, "heartbeat": now, "progress": 0}
    if not found.filter(unattended()).update(**claim, attempts=F("attempts") + 1):
        return
    job, error = found.get(), ""
    mine = found.filter(status=Status.RUNNING, attempts=job.attempts)
    with _heartbeat(mine, job):
        try:
            undo(job)
            if job.attempts > MOST_ATTEMPTS:
                raise RefusedError("The worker stopped each time. It may be short of memory.")
            work(job)
        except StoppedError:
            return
        except (InterfaceError, OperationalError):
            raise  # the database's fault, not the job's: it is taken up again when its lease ends
        except (FormatError, RefusedError, ScoringError) as refusal:
            error = str(refusal)
        except Exception:
            log.exception("%s %d failed", job.task, job.pk)
            error = "Something went wrong on the server. Its log has the details."
        if error:
            undo(job)
    mine.update(status=Status.FAILED if error else Status.DONE, error=error, progress=1, step="")


def cancel(found: QuerySet[AnyJob]) -> bool:
    """Returns whether it was still to be done. Its worker stops at its next report."""
    return bool(found.filter(status__in=PENDING).update(status=Status.CANCELLED, step=""))


@contextmanager
def _heartbeat(found: QuerySet[AnyJob], job: AnyJob) -> Iterator[None]:
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(_BEAT_SECONDS):
            try:
                now = timezone.now()
                job.stopped = not found.update(heartbeat=now, progress=job.progress, step=job.step)
            except (InterfaceError, OperationalError):  # that costs one beat, not the job
                connection.close()
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
