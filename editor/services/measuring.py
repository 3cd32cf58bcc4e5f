"""The worker's part of a label: its HTER."""

from django.db import transaction

from editor.models import Label
from editor.queue import enqueue
from scoring.labels import character_distance
from scoring.rows import Row

_BATCH = 300


def measure_labels() -> None:
    """Measure one batch, and come back for more behind whatever else is queued."""
    waiting = Label.objects.filter(hter=None).order_by("pk")
    rows = {
        pk: Row(source, draft, post_edit)
        for pk, source, draft, post_edit in waiting.values_list(
            "pk", "source", "draft", "post_edit"
        )[:_BATCH]
    }
    found = {
        pk: (row.label, character_distance(row.draft, row.post_edit or ""))
        for pk, row in rows.items()
    }
    with transaction.atomic():
        for pk, (label, characters) in found.items():
            Label.objects.filter(pk=pk).update(
                edits=label.edits, length=label.length, hter=label.hter, character_edits=characters
            )
    if len(rows) == _BATCH:
        enqueue("measure_labels")
