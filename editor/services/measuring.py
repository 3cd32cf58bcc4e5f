"""The worker's part of a label: its HTER, and the time that was expected for it."""

from collections import Counter

from django.db import transaction

from editor import bulk
from editor.models import Label
from editor.queue import enqueue
from editor.services import pace, plans
from scoring.labels import character_distance
from scoring.rows import Row
from scoring.words import count_words

_BATCH = 300


def measure_labels() -> None:
    """Measure one batch, and come back for more behind whatever else is queued."""
    labels = list(Label.objects.filter(hter=None).order_by("pk")[:_BATCH])
    fields: dict[str, object] = {}
    for label in labels:
        vars(label).update(fields := _measure(label))
    with transaction.atomic():
        bulk.update(labels, *fields)
        for scope, count in Counter(label.scope for label in labels).items():
            plans.note_labels(scope, count)
    if len(labels) == _BATCH:
        enqueue("measure_labels")
    if any(label.blind for label in labels):
        enqueue("score_labels")


def _measure(label: Label) -> dict[str, object]:
    row = Row(label.source, label.draft, label.post_edit)
    words = count_words(label.source)
    # The pace knows only measured labels, so this one has had no part in it.
    expected = pace.of(label.scope).seconds(1, words, label.predicted) if label.seconds else None
    return {
        "edits": row.label.edits,
        "length": row.label.length,
        "hter": row.label.hter,
        "character_edits": character_distance(label.draft, label.post_edit),
        "words": words,
        "predicted_seconds": expected,
        "tokenised": _wmt_lines(row),
    }


def _wmt_lines(row: Row) -> dict[str, str]:
    """By the extension of each file. Tags alternate between gaps and words, a gap at each end."""
    words, gaps = row.label.words, row.label.gaps
    tags = [*(tag for pair in zip(gaps, words, strict=False) for tag in pair), gaps[-1]]
    return {
        "src": " ".join(row.source_words.forms),
        "mt": " ".join(row.draft_words.forms),
        "pe": " ".join(row.post_edit_words.forms),
        "hter": f"{row.label.hter:.6f}",
        "tags": " ".join("BAD" if tag else "OK" for tag in tags),
    }
