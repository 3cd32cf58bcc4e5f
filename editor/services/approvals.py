"""Auto-approval: letting the ready lane go out unedited, and taking that back."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from editor import permissions
from editor.errors import RefusedError
from editor.models import (
    Document,
    Lane,
    LogEntry,
    Project,
    Promise,
    Segment,
    Standing,
    Status,
    User,
)
from editor.models.job import PENDING
from editor.queue import enqueue
from editor.services import audits, clock, lanes, projects, revisions, scoring_queue, versions
from editor.states import Action, State
from editor.texts import digest

_LET_SAVES_IN = 0.03  # seconds: SQLite keeps no queue of those who wait to write
_TOTALS = {"segments": Count("pk"), "all_words": Sum("words", default=0)}


class Preview(NamedTuple):
    segments: int
    all_words: int
    audits: int  # about this many of them will be drawn as audits instead
    held_back: int  # by a hard check or a serious error
    weakest: Sequence[Segment]
    fingerprint: str


def obstacle(project: Project) -> str:
    """Why the promise allows no approval now, if it does not."""
    promise = Promise.objects.filter(project=project).first()
    if promise and promise.broken:
        return "The audits show that the promise is broken."
    if promise and promise.scores != str(versions.scores(project.scope)):
        return "The scores have changed, and the promise is being derived again."
    if promise and promise.threshold is None:
        return "With the new scores, no threshold is known to keep the promise."
    return ""


def halted(among: Iterable[Project]) -> QuerySet[Promise]:
    """The promises that need a manager's attention before anything more is approved."""
    promises = Promise.objects.filter(project__in=among, project__standing=Standing.OPEN)
    return promises.filter(Q(broken=True) | Q(threshold=None)).select_related("project")


def _ready(project: Project) -> QuerySet[Segment]:
    """Untouched drafts that the live scores put in the ready lane, audits among them."""
    settled = Q(document__status=Status.DONE, document__recheck_from=None, queue_rank=None)
    ready = lanes.movable().filter(settled, document__project=project, lane=Lane.READY)
    ready = ready.filter(versions.scores(project.scope).segments, ~_condemned(project))
    return ready.filter(confidence__gte=project.ready_from)


def _condemned(project: Project) -> Q:
    """Segments whose draft was marked as a serious error, there or in a repetition."""
    marked = Segment.objects.filter(serious_error=True, document__project=project)
    return Q(Exists(marked.filter(key=OuterRef("key"), drafts__text=OuterRef("target"))))


def _fingerprint(project: Project) -> str:
    return digest(str(project.ready_from), str(versions.scores(project.scope)))


def preview(project: Project) -> Preview:
    due = _ready(project).filter(audit=False)
    chance, _ = audits.chances(project)
    extra = Sum((chance - F("audit_chance")) / (1 - F("audit_chance")), default=0)
    green = lanes.movable().filter(document__project=project, band=Lane.READY, audit=False)
    return Preview(
        **due.aggregate(**_TOTALS),
        audits=round(audits.to_top_up(due, chance).aggregate(extra=extra)["extra"]),
        held_back=green.filter(Q(failed_check=True) | _condemned(project)).count(),
        weakest=list(due.order_by("confidence", "pk")[:5]),
        fingerprint=_fingerprint(project),
    )


@transaction.atomic
def turn_on(user: User, project: Project, previewed: str) -> None:
    """Approve the ready lane, and that of each new document once it is scored."""
    permissions.require_manager(user, project)
    projects.hold(project)
    if why := obstacle(project):
        raise RefusedError(why)
    if previewed != _fingerprint(project):
        raise RefusedError("The lanes or the scores have changed since the preview. Look again.")
    projects.switch_approval(user, project, True)
    enqueue("route")


@transaction.atomic
def turn_off(user: User, project: Project) -> None:
    permissions.require_manager(user, project)
    projects.hold(project)
    projects.switch_approval(user, project, False)


def due(project: Project) -> QuerySet[Document]:
    """The fully scored documents that have something to approve."""
    if not project.auto_approve or obstacle(project):
        return project.documents.none()
    waiting = project.documents.filter(
        pk__in=_ready(project).filter(audit=False).values("document")
    )
    waiting = waiting.exclude(translation__status__in=PENDING)  # a better draft may be on its way
    return waiting.exclude(pk__in=scoring_queue.waiting().values("document"))


def approve(document: Document) -> None:
    project, entry = document.project, LogEntry(project=document.project)
    topped_up_for = set()

    def still_wanted() -> QuerySet[Segment]:
        if not project.auto_approve or obstacle(project):
            return Segment.objects.none()
        ready = _ready(project).filter(document=document)
        if _fingerprint(project) not in topped_up_for:
            topped_up_for.add(_fingerprint(project))
            rest = lanes.movable().filter(document=document).exclude(lane=Lane.READY)
            for segments, chance in zip((ready, rest), audits.chances(project), strict=True):
                audits.top_up(document, segments, chance)
        return ready.filter(audit=False)

    what = f" in {document}, from confidence {project.ready_from}"
    _in_batches(document, Action.AUTO_APPROVE, still_wanted, entry, ("Approved", what))


def approved(project: Project) -> list[dict[str, object]]:
    """What stands approved in each document."""
    current = project.documents.filter(status=Status.DONE)
    segments = Segment.objects.filter(document__in=current, state=State.AUTO_APPROVED)
    by_document = segments.values("document", name=F("document__name")).order_by("document")
    return [dict(line) for line in by_document.annotate(**_TOTALS)]


def undo(user: User, project: Project, only: int | None = None) -> int:
    """Take back the approvals, or one document's, and stop approving. People's edits stay."""
    turn_off(user, project)
    documents = project.documents.filter(pk=only) if only else project.documents.all()
    return sum(_withdraw(user, document, Q(), "") for document in documents)


def withdraw_failing(document_id: int) -> None:
    """An approval does not outlast a new failed check or a serious error."""
    if document := Document.objects.filter(pk=document_id, project__standing=Standing.OPEN).first():
        failing = Q(failed_check=True) | _condemned(document.project)
        _withdraw(None, document, failing, ", for a failed check or a serious error")
        enqueue("route")


def _withdraw(user: User | None, document: Document, which: Q, why: str) -> int:
    segments = document.segments.filter(which, state=State.AUTO_APPROVED)
    if document.replaced or not segments.exists():
        return 0
    entry, words = LogEntry(project=document.project, author=user), f" approved in {document}{why}"
    total = _in_batches(document, Action.WITHDRAW, segments.all, entry, ("Took back", words))
    lanes.apply(document)
    scope = document.project.scope
    scoring_queue.requeue(scope, Q(document=document) & ~versions.scores(scope).segments)
    return total


def _in_batches(
    document: Document,
    action: str,
    wanted: Callable[[], QuerySet[Segment]],
    entry: LogEntry,
    around_the_count: tuple[str, str],
) -> int:
    """Each batch is a transaction that asks again what is `wanted`, and updates the log."""
    total, done = 0, [-1]
    while True:
        with transaction.atomic():
            projects.hold(document.project)
            with clock.changing(document):
                left = wanted().filter(position__gt=done[-1])
                done = revisions.append_automatic(document, left, action)
            if not done:
                return total
            total += len(done)
            entry.text = f"{around_the_count[0]} {total:,}{around_the_count[1]}."
            entry.save()
        time.sleep(_LET_SAVES_IN)
