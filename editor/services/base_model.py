"""The base model in the worker: its set-up, and readings that are computed once."""

import logging
import threading
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache

from django.utils import timezone

from editor.errors import RefusedError
from editor.models import BaseSetup, Status, StoredReading
from editor.queue import enqueue
from editor.services import jobs
from editor.texts import digest
from scoring.base import installation
from scoring.base.calibration import reading_of
from scoring.base.encoder import Encoder
from scoring.base.reading import Reading
from scoring.base.shipping import base_id
from scoring.errors import ScoringError
from scoring.rows import Row

log = logging.getLogger(__name__)
_RETRY_AFTER = timedelta(minutes=2)
_BATCH = 256
_loading = threading.Lock()


def installed() -> bool:
    return installation.installed_folder().is_dir()


def ensure(starting: bool) -> None:
    """Queue the set-up if this worker lacks the model. A failed one is tried again by itself."""
    setup, _ = BaseSetup.objects.get_or_create(base=base_id())
    found = BaseSetup.objects.filter(pk=setup.pk)
    if installed():
        found.exclude(status=Status.DONE).update(status=Status.DONE, error="")
    elif not setup.pending:
        due = starting or not setup.heartbeat or setup.heartbeat < timezone.now() - _RETRY_AFTER
        if due:
            found.update(status=Status.QUEUED, attempts=0, progress=0)


def set_up(pk: int) -> None:
    jobs.run(BaseSetup.objects.filter(pk=pk), _install)
    enqueue("score")
    enqueue("score_labels")


def install_here() -> None:
    """The set-up job runs on one machine only, and every worker's machine needs the model."""
    try:
        installation.install()
    except ScoringError as error:
        log.warning("This machine cannot score until it has the base model. %s", error)


def _install(setup: BaseSetup) -> None:
    def report(share: float, step: str) -> None:
        if step != setup.step or int(share * 10) > int(setup.progress * 10):
            log.info("%s: %.0f%%", step, 100 * share)
        setup.report(share, step)

    try:
        installation.install(report)
    except ScoringError as error:
        log.warning("Scores are missing until the base model is set up. %s", error)
        raise
    log.info("The base model is ready.")


@cache
def _load() -> Encoder:
    return Encoder(installation.installed_folder())


def encoder() -> Encoder:
    """The one encoder that this worker's threads share."""
    if not installed():
        raise RefusedError("The base model is not set up yet. Wait, or use the classic recipe.")
    with _loading:
        return _load()


def read(
    client_id: int, rows: Sequence[Row], progress: Callable[[float], None] = lambda share: None
) -> None:
    """Give rows their readings: from this client's stored ones, or else from the encoder."""
    for start in range(0, len(rows), _BATCH):
        progress(start / len(rows))
        keyed = [(_key(row), row) for row in rows[start : start + _BATCH]]
        found = StoredReading.objects.filter(client=client_id, key__in=[key for key, _ in keyed])
        stored = dict(found.values_list("key", "data"))
        for key, row in keyed:
            row.reading = Reading.from_bytes(stored[key]) if key in stored else None
        if new := [(key, row) for key, row in keyed if key not in stored]:
            encoder().read([row for _, row in new])
            StoredReading.objects.bulk_create(
                (
                    StoredReading(client_id=client_id, key=key, data=reading_of(row).to_bytes())
                    for key, row in new
                ),
                ignore_conflicts=True,
            )


def _key(row: Row) -> str:
    return digest(base_id(), row.source, row.draft)
