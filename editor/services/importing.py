"""The worker's part of an upload: a file becomes segments."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from editor import bulk
from editor.formats import Entry
from editor.formats.tags import plain
from editor.models import Basis, Document, Draft, Lane, Origin, Revision, Segment, Teaches
from editor.queue import enqueue
from editor.rows import has_draft, post_edit_of
from editor.services import (
    audits,
    documents,
    jobs,
    labels,
    memory,
    past_work,
    revisions,
    succession,
    translations,
    uploads,
)
from editor.services.checking import Checker
from editor.states import DONE, State
from editor.texts import digest
from scoring.values import part_of
from scoring.words import count_words

# Each batch is its own short transaction, so that translators' saves get in between.
_BATCH = 1000
_READING_SHARE = 0.35


def import_document(pk: int) -> None:
    jobs.run(Document.objects.filter(pk=pk), _add_segments, _remove_segments)
    translations.start_if_wanted(pk)
    enqueue("score")
    enqueue("measure_labels")


def _add_segments(document: Document) -> None:
    document.report(0, "Reading the file")
    progress = part_of(document.report, 0, _READING_SHARE)
    contents = uploads.contents(
        document.name, document.read(), documents.options(document), progress
    )
    entries = contents.entries
    keys = list(map(_key, entries))
    repeated = {key for key, count in Counter(keys).items() if count > 1}
    confirmed = ((keys[at], e.target, at) for at, e in enumerate(entries) if e.state in DONE)
    checker = Checker(document, (each for each in confirmed if each[0] in repeated))
    earlier = succession.Earlier(document, _file_locks(document.replaces))
    for start in range(0, len(entries), _BATCH):
        done = _READING_SHARE + (1 - _READING_SHARE) * start / len(entries)
        document.report(done, "Storing segments")
        pairs = [
            (entry, _segment(document, entry, at, keys[at], keys[at] in repeated))
            for at, entry in enumerate(entries[start : start + _BATCH], start)
        ]
        _store(document, pairs, checker, earlier)
    document.notice = earlier.finish() or _notice(document, entries)
    document.narrow_encoding = contents.narrow_encoding
    document.save(update_fields=["notice", "narrow_encoding"])


def _file_locks(document: Document | None) -> set[int]:
    if not (document and document.segments.filter(locked=True).exists()):
        return set()
    found = uploads.contents(document.name, document.read(), documents.options(document))
    return {at for at, entry in enumerate(found.entries) if entry.locked}


def _notice(document: Document, entries: Sequence[Entry]) -> str:
    if any(entry.target for entry in entries) or document.project.engines.exists():
        return ""
    unused = ", ".join(f"“{name}”" for name in entries[0].columns)
    advice = f" If one of these columns holds it, say so under More: {unused}."
    return "The file has no machine translation." + advice * bool(unused)


def _store(
    document: Document,
    pairs: list[tuple[Entry, Segment]],
    checker: Checker,
    earlier: succession.Earlier,
) -> None:
    scope = document.project.scope
    segments = [segment for _, segment in pairs]
    new_work = past_work.unknown(scope, [entry for entry, _ in pairs])
    history = [
        _as_imported(e, s, (e.source, e.target) in new_work)
        for e, s in pairs
        if e.target and not _is_raw(e)
    ]
    carried, comments = earlier.carry(pairs)
    history += carried + _fill_from_memory(document, pairs)
    for entry, segment in pairs:
        if segment.state == State.UNTOUCHED and segment.basis == Basis.DRAFT and not segment.locked:
            audits.draw(segment, document.project.audit_percent / 100)
            if segment.audit and entry.others:
                history += audits.draw_draft(segment, _drafts(entry, segment))
        checker.stamp(segment)
    with transaction.atomic():
        bulk.insert(segments)
        stored = document.segments.filter(position__gte=segments[0].position).order_by("position")
        for segment, pk in zip(segments, stored.values_list("pk", flat=True), strict=True):
            segment.pk, segment._state.adding = pk, False
        bulk.insert([draft for pair in pairs for draft in _drafts(*pair)])
        for revision in history:
            revision.segment_id = revision.segment.pk
        for comment in comments:
            comment.segment_id = comment.segment.pk
        bulk.insert(history)
        succession.store_comments(comments)
        labels.follow(
            scope, [each for each in history if each.teaches and not each.segment.revision]
        )
        memory.follow(scope, [segment for segment in segments if segment.state in DONE])


def _key(entry: Entry) -> str:
    return digest(entry.source, entry.context) if entry.context else digest(entry.source)


def _is_raw(entry: Entry) -> bool:
    return entry.state == "untouched" and entry.target == entry.draft and has_draft(entry)


def _segment(document: Document, entry: Entry, position: int, key: str, repeated: bool) -> Segment:
    drafted = has_draft(entry)
    return bulk.unsaved(
        Segment,
        document_id=document.pk,
        position=position,
        source=entry.source,
        key=key,
        repeated=repeated,
        target=entry.target,
        tags=dict(entry.tags),
        words=count_words(plain(entry.source)),
        max_length=entry.max_length,
        note=entry.note,
        timing=entry.timing,
        state=entry.state,
        basis=Basis.DRAFT if drafted else Basis.SCRATCH,
        locked=entry.locked,
        # By position, every document's first screen comes before any document's tail.
        queue_rank=position if drafted else None,
    )


def _drafts(entry: Entry, segment: Segment) -> list[Draft]:
    proposals = [(entry.draft, entry.engine), *entry.others] if has_draft(entry) else []
    return [
        bulk.unsaved(Draft, segment_id=segment.pk, number=number, text=text, engine=engine)
        for number, (text, engine) in enumerate(proposals)
    ]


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
    wanting = [
        s for e, s in pairs if not (s.locked or s.revision) and (e.state == "empty" or _is_raw(e))
    ]
    known, filled = memory.exact(document, (segment.key for segment in wanting)), []
    for segment in wanting:
        if (text := known.get(segment.key)) and revisions.fits(segment, text):
            segment.band, segment.queue_rank = Lane.READY, None
            filled.append(
                revisions.unattended(segment, text, State.UNTOUCHED, Origin.MEMORY, Basis.MEMORY)
            )
    return filled


def _remove_segments(document: Document) -> None:
    succession.undo(document)
    documents.clear(document)
