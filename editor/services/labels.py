"""Training labels: made by confirming or uploading, measured by a worker."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from editor import bulk, permissions
from editor.errors import RefusedError
from editor.formats.tags import plain
from editor.models import (
    Client,
    Draft,
    Label,
    LabelUpload,
    Origin,
    Project,
    Revision,
    Teaches,
    User,
)
from editor.models.job import PENDING
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import drafts, plans, projects, uploads
from editor.texts import digest

_MANY = 100


def upload(
    user: User, scope: Scope, file: File[bytes], before: File[bytes] | None = None
) -> LabelUpload:
    """`before` holds the drafts, if `file` has only the post-edits."""
    permissions.require_admin(user)
    past_work = LabelUpload(**scope.fields)
    if before:
        for each in (file, before):
            uploads.check_size(each)
        past_work.before_name = before.name or ""
        past_work.before.save("", before, save=False)
    uploads.accept(past_work, file)
    return past_work


@transaction.atomic
def receive(project: Project, post_edits: Iterable[Mapping[str, str]], document: str) -> int:
    """Post-edits made in another tool. Returns how many were new.

    They are not blind, since their editors may have seen the estimates.
    """
    projects.hold(project)
    shared = {"project": project, "document": f"sent {project.pk} {digest(document)}"}
    made = (
        make(
            project.scope,
            each["source"],
            each["mt"],
            each["post_edit"],
            engine=each["engine"],
            blind=False,
            **shared,
        )
        for each in post_edits
    )
    new = {label.key: label for label in made}
    for key in set(
        Label.objects.filter(**project.scope.fields, key__in=new).values_list("key", flat=True)
    ):
        del new[key]
    bulk.insert(list(new.values()))
    enqueue("measure_labels")
    return len(new)


@transaction.atomic
def remove_upload(user: User, past_work: LabelUpload) -> None:
    """Take back an upload with its labels. Versions already fitted to them stay as they are."""
    permissions.require_admin(user)
    if past_work.pending:
        raise RefusedError(f"{past_work} is still being imported. Remove it when that is done.")
    uploads.delete(past_work)
    plans.learn_again(past_work.scope)


@transaction.atomic
def exclude(user: User, chosen: QuerySet[Label], excluded: bool) -> int:
    """Keep labels out of all learning, or let them back in. Returns how many that changes."""
    permissions.require_admin(user)
    changing = chosen.exclude(excluded=excluded).order_by()
    for scope in changing.values_list(*Scope._fields).distinct():
        plans.learn_again(Scope(*scope))
    enqueue("score_labels")
    return changing.update(excluded=excluded)


def included(scope: Scope, pooled: Iterable[Client] = ()) -> QuerySet[Label]:
    """The labels to learn from: the client's own, and those of any that are `pooled` with it."""
    clients = [scope.client_id, *(client.pk for client in pooled)]
    source, target = scope.pair
    return Label.objects.filter(
        client__in=clients, source_language=source, target_language=target, excluded=False
    )


def arriving(scope: Scope) -> bool:
    """Whether many are on their way, so that learning had better wait for them all."""
    unmeasured = Label.objects.filter(**scope.fields, hter=None)[_MANY:]
    uploading = LabelUpload.objects.filter(**scope.fields, status__in=PENDING)
    return uploading.exists() or unmeasured.exists()


def make(scope: Scope, source: str, draft: str, post_edit: str, **more: Any) -> Label:
    """An unsaved label, from texts that may have tags."""
    texts = {"source": plain(source), "draft": plain(draft), "post_edit": plain(post_edit)}
    return Label(**scope.fields, **texts, key=digest(*texts.values()), **more)


def count(scope: Scope) -> int:
    """Labels with the same three texts teach one thing, and count once."""
    return included(scope).values("key").distinct().count()


def follow(scope: Scope, newest: Sequence[Revision], were_done: Sequence[int] = ()) -> None:
    """Make segments' labels agree with their newest revisions. Only one that was done has any."""
    excluded: set[str] = set()
    if were_done:
        earlier = Label.objects.filter(segment__in=were_done)
        excluded.update(earlier.filter(excluded=True).values_list("key", flat=True))
        earlier.delete()
    teaching = [each for each in newest if each.teaches]
    drafts.load(each.segment for each in teaching)
    made = [_taught(scope, each, each.segment.draft) for each in teaching if each.segment.draft]
    for label in made:
        label.excluded = label.key in excluded
    if made:
        bulk.insert(made)
        enqueue("measure_labels")


def _taught(scope: Scope, revision: Revision, draft: Draft) -> Label:
    segment = revision.segment
    label = make(scope, segment.source, draft.text, revision.text, segment_id=segment.pk)
    label.engine, label.back_translation = draft.engine, draft.back_translation
    label.others = [plain(other.text) for other in segment.loaded_drafts if other is not draft]
    label.document = f"document {segment.document_id}"
    label.blind = revision.teaches == Teaches.BLIND
    label.serious_error = segment.serious_error
    if segment.confidence is not None:
        label.predicted = 1 - segment.confidence / 100
    if revision.author_id and revision.origin != Origin.IMPORTED:
        label.seconds, label.keystrokes = segment.seconds, segment.keystrokes
    return label
