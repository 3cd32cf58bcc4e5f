"""Adding, removing, exporting and reopening documents."""

from typing import cast

from django.core.files import File
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from editor import formats, permissions
from editor.errors import RefusedError
from editor.formats.protocol import FileState
from editor.formats.tags import plain
from editor.models import Basis, Document, Draft, Project, Revision, User
from editor.services import lanes, scoring_queue, uploads


def upload(user: User, project: Project, file: File[bytes]) -> Document:
    permissions.require_manager(user, project)
    permissions.require_open(project)
    document = Document(project=project)
    uploads.accept(document, file)
    return document


def worked_on(project: Project) -> set[int]:
    """The ids of the documents that hold people's edits."""
    edits = Revision.objects.filter(segment__document=OuterRef("pk"), author__isnull=False)
    return set(project.documents.filter(Exists(edits)).values_list("pk", flat=True))


@transaction.atomic
def remove(user: User, document: Document) -> None:
    """Take back an upload. One that people have worked on stays."""
    permissions.require_manager(user, document.project)
    permissions.require_open(document.project)
    if document.pending:
        raise RefusedError(f"{document} is still being imported. Remove it when that is done.")
    if document.pk in worked_on(document.project):
        raise RefusedError(f"{document} holds people's edits, so it cannot be removed.")
    uploads.delete(document)


def export(document: Document) -> bytes:
    """The uploaded file with its changes. From now on its estimates and lanes stay put."""
    changed = document.segments.filter(revision__gt=0)
    changes = {
        at: formats.Change(text, cast("FileState", state))
        for at, text, state in changed.values_list("position", "target", "state")
    }
    hidden = Draft.objects.filter(segment__in=changed.filter(basis=Basis.SCRATCH))
    for at, draft in hidden.values_list("segment__position", "text"):
        if at in changes and not plain(changes[at].target).strip():
            changes[at] = formats.Change(draft, "untouched")
    data = formats.write(document.name, document.read(), changes)
    if not document.exported_at:
        document.project.log.create(text=f"{document} was exported, which holds its lanes still.")
    Document.objects.filter(pk=document.pk).update(exported_at=timezone.now())
    return data


@transaction.atomic
def reopen(user: User, document: Document) -> None:
    """Let the live model and the lanes move an exported document's untouched segments again."""
    permissions.require_manager(user, document.project)
    Document.objects.filter(pk=document.pk).update(exported_at=None)
    document.project.log.create(author=user, text=f"{document} was reopened.")
    lanes.apply(document)
    scoring_queue.requeue(document.project.scope, Q(document=document))
