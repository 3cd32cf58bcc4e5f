"""Asking for a document to be translated by its project's engines."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.models import Basis, Document, Draft, Segment, Status, Translation, User
from editor.models.job import PENDING
from editor.queue import enqueue
from editor.states import State


def open_segments(document: Document, everything: bool) -> QuerySet[Segment]:
    """Those that an engine's draft may still go to."""
    raw = Q(state=State.UNTOUCHED, basis=Basis.DRAFT)
    found = document.segments.filter(Q(state=State.EMPTY) | raw, locked=False)
    found = found.filter(document__status=Status.DONE, document__exported_at=None)
    from_the_file = Draft.objects.filter(segment=OuterRef("pk"), requested=False)
    return found if everything else found.exclude(Exists(from_the_file))


def start_if_wanted(document_id: int) -> None:
    """After an import: where the file had no MT."""
    imported = Document.objects.filter(
        pk=document_id, status=Status.DONE, project__engines__isnull=False
    )
    if (document := imported.first()) and document.segments.filter(state=State.EMPTY).exists():
        _start(document, everything=False)


def request(user: User, document: Document, everything: bool) -> None:
    """What an engine has translated already is not sent again."""
    permissions.require_manager(user, document.project)
    permissions.require_open(document.project)
    if not document.project.engines.exists():
        raise RefusedError("This project uses no engine. Choose one under Engines.")
    if document.replaced or document.exported_at:
        raise RefusedError(f"{document} was exported or replaced, so its drafts stay as they are.")
    narrower = Translation.objects.filter(document=document, status__in=PENDING, everything=False)
    if everything and narrower.exists():
        raise RefusedError(f"{document} is being translated. Ask again when that is done.")
    _start(document, everything)


@transaction.atomic
def _start(document: Document, everything: bool) -> None:
    job, _ = Translation.objects.get_or_create(
        document=document, defaults={"everything": everything}
    )
    fresh = {"status": Status.QUEUED, "attempts": 0, "progress": 0, "error": ""}
    ended = Translation.objects.filter(pk=job.pk).exclude(status__in=PENDING)
    ended.update(**fresh, everything=everything or job.everything)
    enqueue(job.task, job.pk)
