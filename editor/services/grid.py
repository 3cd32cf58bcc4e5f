"""A document as the editor receives it. static/src/editor/types.ts describes the same shapes."""

from collections.abc import Iterable
from typing import Any

from editor import checks
from editor.models import Document, Segment
from editor.services import scoring_queue
from editor.states import State

MOST_ROWS = 200


def outline(document: Document, since: int) -> dict[str, Any]:
    """All that counting and filtering need, for the segments changed since a clock reading."""
    changed = document.segments.filter(clock__gt=since).values_list(
        "position", "words", "state", "locked", "confidence", "failed_check", "lane"
    )
    return {
        "clock": document.clock,
        "segments": list(changed),
        "thresholds": thresholds(document),
        "scoring": scoring_queue.waiting().filter(document=document).exists(),
    }


def thresholds(document: Document) -> dict[str, int]:
    return {"editFrom": document.project.edit_from, "readyFrom": document.project.ready_from}


def rows(document: Document, positions: Iterable[int]) -> list[dict[str, Any]]:
    """The segments on someone's screen, which therefore get their estimates first."""
    wanted = document.segments.filter(position__in=list(positions)[:MOST_ROWS])
    segments = list(wanted.select_related("estimate").order_by("position"))
    scoring_queue.hurry(segments)
    return [_row(segment) for segment in segments]


def _row(segment: Segment) -> dict[str, Any]:
    estimate = segment.estimate
    problems = (
        {} if segment.state == State.EMPTY else checks.failures(segment.source, segment.target)
    )
    return {
        "position": segment.position,
        "source": segment.source,
        "target": segment.target,
        "tags": segment.tags,
        "revision": segment.revision,
        "clock": segment.clock,
        "words": segment.words,
        "state": segment.state,
        "locked": segment.locked,
        "confidence": segment.confidence,
        "failedCheck": segment.failed_check,
        "lane": segment.lane,
        "waiting": segment.queue_rank is not None,
        "problems": list(problems.values()),
        "estimate": estimate
        and {"id": estimate.pk, "hter": estimate.hter, "low": estimate.low, "high": estimate.high},
    }
