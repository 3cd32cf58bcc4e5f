"""The worker's part of an upload of past work: one file or two become labels."""

from collections.abc import Sequence

from django.db import transaction

from editor import bulk, pairing
from editor.formats import Entry, FormatError, Options
from editor.models import Label, LabelUpload
from editor.models.job import contents
from editor.queue import enqueue
from editor.rows import labelled_rows, post_edit_of
from editor.scope import Scope
from editor.services import jobs, labels, memory, uploads
from editor.texts import digest

_BATCH = 1000


def import_labels(pk: int) -> None:
    jobs.run(LabelUpload.objects.filter(pk=pk), _add_labels, _remove_labels)
    enqueue("measure_labels")


def unknown(scope: Scope, entries: Sequence[Entry]) -> set[tuple[str, str]]:
    """Post-edits that the client has already are Emendo's own output come back, and not blind."""
    pairs = {(entry.source, entry.target) for entry in entries if post_edit_of(entry)}
    return pairs - memory.known(scope, pairs) if pairs else pairs


def _entries(upload: LabelUpload) -> list[Entry]:
    entries = uploads.read(upload, upload.scope.pair, 0.5)
    if not upload.before:
        return entries
    try:
        options = Options(*upload.scope.pair)
        before = uploads.contents(upload.before_name, contents(upload.before), options).entries
    except FormatError as error:
        raise FormatError(f"{upload.before_name}: {error}") from error
    return pairing.before_and_after(before, entries)


def _add_labels(upload: LabelUpload) -> None:
    entries = _entries(upload)
    rows = labelled_rows(entries)
    upload.incomplete = len(entries) - len(rows)
    upload.report(0.5, "Storing labels")
    known = set(Label.objects.filter(**upload.scope.fields).values_list("key", flat=True))
    batches = (entries[start : start + _BATCH] for start in range(0, len(entries), _BATCH))
    new, fresh = [], {pair for batch in batches for pair in unknown(upload.scope, batch)}
    for entry, row in zip(filter(post_edit_of, entries), rows, strict=True):
        texts = entry.source, entry.draft, entry.target
        label = labels.make(upload.scope, *texts, upload=upload, engine=entry.engine, blind=True)
        label.others, label.back_translation = list(row.others), row.back_translation
        label.document = f"upload {upload.pk} {digest(row.document)}"
        if label.key not in known and (entry.source, entry.target) in fresh:
            known.add(label.key)
            new.append(label)
    for start in range(0, len(new), _BATCH):
        upload.report(0.5 + 0.5 * start / len(new))
        with transaction.atomic():
            bulk.insert(new[start : start + _BATCH])
    upload.added, upload.duplicates = len(new), len(entries) - upload.incomplete - len(new)
    upload.save(update_fields=["added", "duplicates", "incomplete"])


def _remove_labels(upload: LabelUpload) -> None:
    upload.labels.all().delete()
