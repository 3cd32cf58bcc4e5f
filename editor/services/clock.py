"""A document's clock. It stamps each change to a segment, so editors can ask what is new."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, transaction

from editor import bulk, permissions
from editor.errors import RefusedError
from editor.models import Document, Segment

# Every save runs these while others wait for the lock, and composing them would double its time.
_ADVANCE = "UPDATE editor_document SET clock = clock + 1 WHERE id = %s"
_READ = """
    SELECT clock, status, glossary_clock FROM editor_document AS document
    JOIN editor_project AS project ON project.id = project_id
    JOIN editor_client AS client ON client.id = client_id WHERE document.id = %s
"""


def tick(document: Document) -> int:
    """Advance the clock. It locks the document's row, so changes commit in their stamps' order."""
    with connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [document.pk])
        cursor.execute(_READ, [document.pk])
        if not (row := cursor.fetchone()):
            raise Document.DoesNotExist
    document.clock, document.status, document.glossary_clock = row
    return int(document.clock)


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
