"""Training labels: made by confirming or uploading, measured by a worker."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import Sum

from editor import permissions
from editor.errors import RefusedError
from editor.formats.tags import plain
from editor.models import Draft, Label, LabelUpload, Origin, Revision, Teaches, User
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import uploads
from editor.texts import digest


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


def make(scope: Scope, source: str, draft: str, post_edit: str, **more: Any) -> Label:
    """An unsaved label, from texts that may have tags."""
    texts = {"source": plain(source), "draft": plain(draft), "post_edit": plain(post_edit)}
    return Label(**scope.fields, **texts, key=digest(*texts.values()), **more)


def count(scope: Scope) -> int:
    """Labels with the same three texts teach one thing, and count once."""
    return Label.objects.filter(**scope.fields).values("key").distinct().count()


def follow(scope: Scope, newest: Sequence[Revision]) -> None:
    """Make segments' labels agree with their newest revisions."""
    Label.objects.filter(segment__in=[each.segment_id for each in newest]).delete()
    teaching = {each.segment_id: each for each in newest if each.teaches}
    if not teaching:
        return
    by_segment = Revision.objects.filter(segment__in=teaching).values_list("segment")
    efforts = {pk: rest for pk, *rest in by_segment.annotate(Sum("seconds"), Sum("keystrokes"))}
    made = []
    for draft in Draft.objects.filter(segment__in=teaching):
        revision, (seconds, keystrokes) = teaching[draft.segment_id], efforts[draft.segment_id]
        texts = revision.segment.source, draft.text, revision.text
        label = make(scope, *texts, segment_id=draft.segment_id, engine=draft.engine)
        label.blind = revision.teaches == Teaches.BLIND
        label.serious_error = revision.segment.serious_error
        if (confidence := revision.segment.confidence) is not None:
            label.predicted = 1 - confidence / 100
        if revision.author_id and revision.origin != Origin.IMPORTED:
            label.seconds, label.keystrokes = seconds, keystrokes
        made.append(label)
    Label.objects.bulk_create(made)
    enqueue("measure_labels")
