"""A document's clock. It stamps each change to a segment, so editors can ask what is new."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from editor import bulk, permissions
from editor.errors import RefusedError
from editor.models import Document, Segment


def tick(document: Document) -> int:
    """Advance the clock. It locks the document's row, so changes commit in their stamps' order."""
    row = Document.objects.filter(pk=document.pk)
    row.update(clock=F("clock") + 1)
    document.clock, document.status = row.values_list("clock", "status").get()
    return document.clock


@contextmanager
def changing(document: Document) -> Iterator[None]:
    """A transaction in which nobody else changes this document's segments."""
    permissions.require_open(document.project)
    with transaction.atomic():
        tick(document)
        if document.replaced:
            raise RefusedError("A newer version has replaced this document. Go on in that one.")
        yield


def store(document: Document, segments: Sequence[Segment], *fields: str) -> None:
    """Write these fields of segments that were read while `changing`."""
    for segment in segments:
        segment.clock = document.clock
    bulk.update(segments, *fields, "clock")
