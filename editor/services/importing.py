"""The worker's part of an upload: a file becomes segments, or labels."""

from collections.abc import Sequence

from django.db import transaction

from editor import checks
from editor.formats import Entry
from editor.formats.tags import plain
from editor.models import Document, Draft, Label, LabelUpload, Origin, Revision, Segment
from editor.queue import enqueue
from editor.rows import has_draft, labelled_rows, post_edit_of
from editor.scope import Scope
from editor.services import jobs, uploads
from scoring.words import count_words

# Each batch is its own short transaction, so that translators' saves get in between.
_BATCH = 1000
_READING_SHARE = 0.25


def import_document(pk: int) -> None:
    jobs.run(Document.objects.filter(pk=pk), _add_segments, _remove_segments)
    enqueue("score")
    enqueue("measure_labels")


def import_labels(pk: int) -> None:
    jobs.run(LabelUpload.objects.filter(pk=pk), _add_labels, _remove_labels)
    enqueue("measure_labels")


def _add_segments(document: Document) -> None:
    entries = uploads.read(document, document.project.scope.pair, _READING_SHARE)
    for start in range(0, len(entries), _BATCH):
        done = _READING_SHARE + (1 - _READING_SHARE) * start / len(entries)
        document.report(done, "Storing segments")
        _store(document, entries[start : start + _BATCH], start)


def _store(document: Document, entries: Sequence[Entry], start: int) -> None:
    pairs = [(entry, _segment(document, entry, at)) for at, entry in enumerate(entries, start)]
    with transaction.atomic():
        Segment.objects.bulk_create(segment for _, segment in pairs)
        Draft.objects.bulk_create(
            Draft(segment_id=segment.pk, text=entry.draft, engine=entry.engine)
            for entry, segment in pairs
            if has_draft(entry)
        )
        Revision.objects.bulk_create(
            Revision(
                segment=segment,
                number=0,
                text=entry.target,
                state=entry.state,
                origin=Origin.IMPORTED,
            )
            for entry, segment in pairs
            if entry.target and not (entry.target == entry.draft and has_draft(entry))
        )
        Label.objects.bulk_create(
            _label(document.project.scope, entry, segment=segment)
            for entry, segment in pairs
            if post_edit_of(entry)
        )


def _segment(document: Document, entry: Entry, position: int) -> Segment:
    drafted = has_draft(entry)
    return Segment(
        document_id=document.pk,
        position=position,
        source=entry.source,
        target=entry.target,
        tags=dict(entry.tags),
        words=count_words(plain(entry.source)),
        state=entry.state,
        locked=entry.locked,
        failed_check=drafted and bool(checks.failures(entry.source, entry.draft)),
        # By position, every document's first screen comes before any document's tail.
        queue_rank=position if drafted else None,
    )


def _label(scope: Scope, entry: Entry, **origin: Segment | LabelUpload) -> Label:
    return Label(
        **scope.fields,
        **origin,
        source=plain(entry.source),
        draft=plain(entry.draft),
        post_edit=plain(entry.target),
        engine=entry.engine,
        blind=True,
    )


def _remove_segments(document: Document) -> None:
    document.segments.all().delete()


def _add_labels(upload: LabelUpload) -> None:
    entries = uploads.read(upload, upload.scope.pair, 0.5)
    upload.incomplete = len(entries) - len(labelled_rows(entries))
    upload.report(0.5, "Storing labels")
    existing = Label.objects.filter(**upload.scope.fields)
    known = set(existing.values_list("source", "draft", "post_edit"))
    new = []
    for entry in filter(post_edit_of, entries):
        label = _label(upload.scope, entry, upload=upload)
        if (texts := (label.source, label.draft, label.post_edit)) not in known:
            known.add(texts)
            new.append(label)
    for start in range(0, len(new), _BATCH):
        upload.report(0.5 + 0.5 * start / len(new))
        Label.objects.bulk_create(new[start : start + _BATCH])
    upload.added, upload.duplicates = len(new), len(entries) - upload.incomplete - len(new)
    upload.save(update_fields=["added", "duplicates", "incomplete"])


def _remove_labels(upload: LabelUpload) -> None:
    upload.labels.all().delete()
