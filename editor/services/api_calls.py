"""Estimates for a caller who waits. A worker makes them, since only it holds the model."""

import threading
import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from editor.errors import BusyError, UnavailableError
from editor.languages import Pair
from editor.models import EstimateRequest, Project, Status, User
from editor.queue import enqueue

PATIENCE = timedelta(seconds=60)
_POLL_SECONDS = 0.02
# Each waiting call holds a thread of this process, and translators' saves need the others.
_waiting = threading.BoundedSemaphore(2)


def estimate(
    user: User, project: Project | None, pair: Pair, texts: Sequence[Mapping[str, str]]
) -> list[dict[str, Any]]:
    """By the project's live model or, with no project, by the base model."""
    if not _waiting.acquire(blocking=False):
        raise BusyError("Other estimates are being made. Send one batch at a time.", 1)
    try:
        return _wait_for(EstimateRequest(user=user, project=project, pair=pair.code, texts=texts))
    finally:
        _waiting.release()


def forget_abandoned() -> None:
    """A web process that died left its callers' texts behind."""
    EstimateRequest.objects.filter(created_at__lt=timezone.now() - 2 * PATIENCE).delete()


def _wait_for(request: EstimateRequest) -> list[dict[str, Any]]:
    request.save()
    found = EstimateRequest.objects.filter(pk=request.pk)
    try:
        enqueue(request.task, request.pk)
        while timezone.now() < request.created_at + PATIENCE:
            if ended := found.filter(status__in=[Status.DONE, Status.FAILED]).first():
                if ended.answer is None:
                    raise UnavailableError(ended.error)
                return list(ended.answer)
            time.sleep(_POLL_SECONDS)
        raise UnavailableError("No worker answered in time. Send fewer segments, or try later.")
    finally:
        found.delete()
