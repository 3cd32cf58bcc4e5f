"""The worker's part of an upload: a file becomes segments."""

from collections.abc import Sequence

from django.db import transaction

from editor.formats import Entry
from editor.formats.tags import plain
from editor.models import (
    Basis,
    Document,
    Draft,
    Lane,
    Origin,
    Revision,
    Segment,
    Teaches,
)
from editor.queue import enqueue
from editor.rows import has_draft, post_edit_of
from editor.services import audits, jobs, labels, memory, past_work, revisions, uploads
from editor.services.checking import Checker
from editor.states import DONE, State
from editor.texts import digest
from scoring.words import count_words

# Each batch is its own short transaction, so that translators' saves get in between.
_BATCH = 1000
_READING_SHARE = 0.25


def import_document(pk: int) -> None:
    jobs.run(Document.objects.filter(pk=pk), _add_segments, _remove_segments)
    enqueue("score")
    enqueue("measure_labels")


def _add_segments(document: Document) -> None:
    scope = document.project.scope
    entries = uploads.read(document, scope.pair, _READING_SHARE)
    confirmed = (
        (digest(e.source), e.target, at) for at, e in enumerate(entries) if e.state in DONE
    )
    checker = Checker(scope, confirmed)
    for start in range(0, len(entries), _BATCH):
        done = _READING_SHARE + (1 - _READING_SHARE) * start / len(entries)
        document.report(done, "Storing segments")
        _store(document, entries[start : start + _BATCH], start, checker)
    if not any(entry.target for entry in entries):
        unused = ", ".join(f"“{name}”" for name in entries[0].columns)
        advice = f" If one of these columns holds it, name that column “mt”: {unused}."
        document.notice = "The file has no machine translation." + advice * bool(unused)
        document.save(update_fields=["notice"])


def _store(document: Document, entries: Sequence[Entry], start: int, checker: Checker) -> None:
    scope = document.project.scope
    pairs = [(entry, _segment(document, entry, at)) for at, entry in enumerate(entries, start)]
    segments = [segment for _, segment in pairs]
    new_work = past_work.unknown(scope, entries)
    history = [
        _as_imported(e, s, (e.source, e.target) in new_work)
        for e, s in pairs
        if e.target and not _is_raw(e)
    ]
    history += _fill_from_memory(document, pairs)
    for segment in segments:
        checker.stamp(segment)
        if segment.state == State.UNTOUCHED and segment.basis == Basis.DRAFT and not segment.locked:
            audits.draw(segment, document.project.audit_percent / 100)
    with transaction.atomic():
        Segment.objects.bulk_create(segments)
        Draft.objects.bulk_create(
            Draft(segment_id=segment.pk, text=entry.draft, engine=entry.engine)
            for entry, segment in pairs
            if has_draft(entry)
        )
        Revision.objects.bulk_create(history)
        labels.follow(scope, [revision for revision in history if revision.teaches])
        memory.follow(scope, [segment for segment in segments if segment.state in DONE])


def _is_raw(entry: Entry) -> bool:
    return entry.state == "untouched" and has_draft(entry) and entry.target == entry.draft


def _segment(document: Document, entry: Entry, position: int) -> Segment:
    return Segment(
        document_id=document.pk,
        position=position,
        source=entry.source,
        key=digest(entry.source),
        target=entry.target,
        tags=dict(entry.tags),
        words=count_words(plain(entry.source)),
        max_length=entry.max_length,
        state=entry.state,
        basis=Basis.DRAFT if has_draft(entry) else Basis.SCRATCH,
        locked=entry.locked,
        # By position, every document's first screen comes before any document's tail.
        queue_rank=position if has_draft(entry) else None,
    )


def _as_imported(entry: Entry, segment: Segment, is_new: bool) -> Revision:
    return Revision(
        segment=segment,
        number=0,
        text=entry.target,
        state=entry.state,
        origin=Origin.IMPORTED,
        basis=segment.basis,
        teaches=Teaches.BLIND if is_new and post_edit_of(entry) else "",
    )


def _fill_from_memory(document: Document, pairs: list[tuple[Entry, Segment]]) -> list[Revision]:
    """An exact match goes ahead of MT, but not of a translation that came with the file."""
    wanting = [s for e, s in pairs if not e.locked and (e.state == "empty" or _is_raw(e))]
    known, filled = memory.exact(document, (segment.key for segment in wanting)), []
    for segment in wanting:
        if (text := known.get(segment.key)) and revisions.fits(segment, text):
            segment.target, segment.state, segment.basis = text, State.UNTOUCHED, Basis.MEMORY
            segment.revision, segment.band, segment.queue_rank = 1, Lane.READY, None
            fields = {"text": text, "state": segment.state, "basis": segment.basis}
            filled.append(Revision(segment=segment, number=1, origin=Origin.MEMORY, **fields))
    return filled


def _remove_segments(document: Document) -> None:
    document.segments.all().delete()
