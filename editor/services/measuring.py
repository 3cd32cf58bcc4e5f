"""The worker's part of a label: its HTER, and the time that was expected for it."""

from django.db import transaction

from editor.models import Label
from editor.queue import enqueue
from editor.services import pace
from scoring.labels import character_distance
from scoring.rows import Row
from scoring.words import count_words

_BATCH = 300


def measure_labels() -> None:
    """Measure one batch, and come back for more behind whatever else is queued."""
    labels = list(Label.objects.filter(hter=None).order_by("pk")[:_BATCH])
    found = {label.pk: _measure(label) for label in labels}
    with transaction.atomic():
        for pk, fields in found.items():
            Label.objects.filter(pk=pk).update(**fields)
    if len(labels) == _BATCH:
        enqueue("measure_labels")
    if any(label.blind for label in labels):
        enqueue("score_labels")


def _measure(label: Label) -> dict[str, float | None]:
    measured = Row(label.source, label.draft, label.post_edit).label
    words = count_words(label.source)
    # The pace knows only measured labels, so this one has had no part in it.
    expected = pace.of(label.scope).seconds(1, words, label.predicted) if label.seconds else None
    return {
        "edits": measured.edits,
        "length": measured.length,
        "hter": measured.hter,
        "character_edits": character_distance(label.draft, label.post_edit),
        "words": words,
        "predicted_seconds": expected,
    }
