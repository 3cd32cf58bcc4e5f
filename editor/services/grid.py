"""A document as the editor receives it. static/src/editor/types.ts describes the same shapes.

All that a person learns of a segment passes through here, so this is where an audit's estimate is
kept back.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from editor.checks import Subject
from editor.marks import find_marks
from editor.models import Document, Segment
from editor.services import audits, drafts, hints, lanes, pace, scoring_queue
from editor.services.checking import Checker
from editor.states import DONE
from editor.texts import browser_offsets
from scoring.hints import Hints

MOST_ROWS = 200
_SUMMARY = ("position", "words", "state", "locked", "confidence", "failedCheck", "lane", "flags")
_STORED = (
    "position", "words", "state", "locked", "confidence", "failed_check", "lane", "problems",
    "audit", "returned", "serious_error", "comment_count",
)  # fmt: skip


def outline(document: Document, since: int) -> dict[str, Any]:
    """All that counting and filtering need, for the segments changed since a clock reading."""
    changed = document.segments.filter(clock__gt=since).values_list(*_STORED)
    return {
        "clock": document.clock,
        "segments": list(map(_summary, changed)),
        "thresholds": thresholds(document),
        "scoring": scoring_queue.waiting().filter(document=document).exists(),
        "hints": hints.clock(document.project.scope),
        "pace": pace.of(document.project.scope)._asdict(),
    }


def thresholds(document: Document) -> dict[str, int]:
    return {"editFrom": document.project.edit_from, "readyFrom": document.project.ready_from}


def rows(document: Document, positions: Iterable[int]) -> list[dict[str, Any]]:
    wanted = document.segments.filter(position__in=list(positions)[:MOST_ROWS])
    return describe(document, list(wanted.select_related("estimate").order_by("position")))


def describe(document: Document, found: Sequence[Segment]) -> list[dict[str, Any]]:
    """Segments on someone's screen, which therefore get their estimates first."""
    scoring_queue.hurry(found)
    audits.note_shown(found)
    hidden = lanes.hidden_positions(document, [each.position for each in found])
    drafts.load(found)
    checker = Checker.of(document, found)
    in_progress = any(each.estimate_id and each.state not in DONE for each in found)
    known = hints.of(document.project.scope) if in_progress else Hints()
    return [_row(each, each.position in hidden, checker, known) for each in found]


def _summary(stored: tuple[Any, ...]) -> tuple[Any, ...]:
    *plain, confidence, failed, lane, flags, audit, returned, serious, comments = stored
    if audit:
        confidence, lane, flags = None, "", f"{flags} audit"
    elif lane and confidence is None:
        flags += " match"
    flags += " returned" * returned + " serious" * serious + " comments" * bool(comments)
    return *plain, confidence, failed, lane, flags.strip()


def _row(segment: Segment, hidden: bool, checker: Checker, known: Hints) -> dict[str, Any]:
    draft = segment.draft.text if segment.draft else None
    summary = _summary(tuple(getattr(segment, name) for name in _STORED))
    estimate = None if segment.audit else segment.estimate
    marks = []
    if estimate and draft:
        subject, at = Subject(segment.source, draft, checker.glossary), browser_offsets(draft)
        fixes = [] if segment.state in DONE else known.fixes(subject.plain_target, estimate.words)
        marks = [
            mark._replace(start=at(mark.start), end=at(mark.end))._asdict()
            for mark in find_marks(subject, estimate.words, estimate.gaps, fixes)
        ]
    return dict(zip(_SUMMARY, summary, strict=True)) | {
        "source": segment.source,
        "target": "" if hidden else segment.target,
        "draft": draft,
        "chosen": segment.chosen,
        "hidden": hidden,
        "note": segment.note,
        "timing": segment.timing,
        "basis": segment.basis,
        "tags": segment.tags,
        "maxLength": segment.max_length,
        "revision": segment.revision,
        "clock": segment.clock,
        "waiting": segment.queue_rank is not None,
        "setAside": segment.set_aside,
        "findings": [] if hidden else [each._asdict() for each in checker.standing(segment)],
        "terms": _terms(segment.source, checker),
        "marks": marks,
        "estimate": estimate
        and {"id": estimate.pk, "hter": estimate.hter, "low": estimate.low, "high": estimate.high},
    }


def _terms(source: str, checker: Checker) -> list[dict[str, Any]]:
    at = browser_offsets(source)
    return [
        {"start": at(start), "end": at(end), "target": term.target, "forbidden": term.forbidden}
        for term, start, end in checker.glossary.in_source(source)
    ]
