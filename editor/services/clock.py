"""A document's clock. It stamps each change to a segment, so editors can ask what is new."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from editor import permissions
from editor.models import Document, Segment


def tick(document_id: int) -> int:
    """Advance the clock. It locks the document's row, so changes commit in their stamps' order."""
    document = Document.objects.filter(pk=document_id)
    document.update(clock=F("clock") + 1)
    return document.values_list("clock", flat=True).get()


@contextmanager
def changing(document: Document) -> Iterator[None]:
    """A transaction in which nobody else changes this document's segments."""
    permissions.require_open(document.project)
    with transaction.atomic():
        document.clock = tick(document.pk)
        yield


def store(document: Document, segments: Sequence[Segment], *fields: str) -> None:
    """Write these fields of segments that were read while `changing`."""
    for segment in segments:
        segment.clock = document.clock
    # An upsert, because bulk_update builds a CASE for each field, and takes ten times as long.
    Segment.objects.bulk_create(
        segments, update_conflicts=True, unique_fields=["id"], update_fields=[*fields, "clock"]
    )
