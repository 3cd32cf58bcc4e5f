"""Adding, removing and exporting documents."""

from typing import cast

from django.core.files import File
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from editor import formats, permissions
from editor.errors import RefusedError
from editor.formats.protocol import FileState
from editor.models import Document, Project, User
from editor.services import uploads


def upload(user: User, project: Project, file: File[bytes]) -> Document:
    permissions.require_manager(user, project)
    document = Document(project=project)
    uploads.accept(document, file)
    return document


@transaction.atomic
def remove(user: User, document: Document) -> None:
    """Take back an upload. One that people have worked on stays."""
    permissions.require_manager(user, document.project)
    if document.pending:
        raise RefusedError(f"{document} is still being imported. Remove it when that is done.")
    if document.segments.filter(revision__gt=0).exists():
        raise RefusedError(f"{document} holds people's edits, so it cannot be removed.")
    uploads.delete(document)


def export(document: Document) -> bytes:
    """The uploaded file with people's changes. From now on its estimates and lanes stay put."""
    changed = document.segments.filter(revision__gt=0).values_list("position", "target", "state")
    changes = {at: formats.Change(text, cast("FileState", state)) for at, text, state in changed}
    data = formats.write(document.name, document.read(), changes)
    Document.objects.filter(pk=document.pk).update(exported_at=timezone.now())
    return data


def tick(document_id: int) -> int:
    """Advance a document's clock, for stamping the segments that this transaction changes.

    It also locks the document's row, so changes commit in the order of their stamps.
    """
    document = Document.objects.filter(pk=document_id)
    document.update(clock=F("clock") + 1)
    return document.values_list("clock", flat=True).get()
