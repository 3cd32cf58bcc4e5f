"""Training labels: made by confirming or uploading, measured by a worker."""

from django.core.files import File
from django.db import transaction
from django.db.models import Sum

from editor import permissions
from editor.errors import RefusedError
from editor.formats.tags import plain
from editor.models import Draft, Label, LabelUpload, Segment, User
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import uploads
from editor.states import DONE


def upload(user: User, scope: Scope, file: File[bytes]) -> LabelUpload:
    permissions.require_admin(user)
    past_work = LabelUpload(**scope.fields)
    uploads.accept(past_work, file)
    return past_work


@transaction.atomic
def remove_upload(user: User, past_work: LabelUpload) -> None:
    """Take back an upload with its labels. Versions already fitted to them stay as they are."""
    permissions.require_admin(user)
    if past_work.pending:
        raise RefusedError(f"{past_work} is still being imported. Remove it when that is done.")
    uploads.delete(past_work)


def follow(segment: Segment, draft: Draft | None) -> None:
    """Make a segment's label agree with its newest revision: it has one only while confirmed."""
    Label.objects.filter(segment=segment).delete()
    if draft and segment.state in DONE:
        Label.objects.create(
            **segment.document.project.scope.fields,
            **segment.revisions.aggregate(seconds=Sum("seconds"), keystrokes=Sum("keystrokes")),
            segment=segment,
            source=plain(segment.source),
            draft=plain(draft.text),
            post_edit=plain(segment.target),
            engine=draft.engine,
            blind=False,
        )
        enqueue("measure_labels")
