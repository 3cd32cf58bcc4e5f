"""Which segments wait for an estimate, and in what order. The segments themselves are the queue."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from editor.models import Document, Draft, ModelVersion, Project, Segment, Status
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import lanes
from scoring.base.shipping import base_id

ON_SCREEN, FIRST_SCREEN = -1, 20
_LEASE = timedelta(seconds=45)
# About a second's work: the longest that a segment on someone's screen waits for its turn.
_BATCH_SEGMENTS, _BATCH_WORDS = 500, 2000
_RESCORING_GAIN = 5  # where the encoder has read all of a segment's drafts before
_NEEDED = ("document", "source", "words", "queue_rank", "claims")
# A segment whose worker keeps dying is first scored by itself, and then given up.
_ALONE_AFTER, GIVEN_UP_AFTER = 2, 4


def waiting() -> QuerySet[Segment]:
    return Segment.objects.filter(queue_rank__isnull=False, document__status=Status.DONE)


def hurry(segments: Iterable[Segment]) -> None:
    """Score these first: someone is looking at them."""
    ids = [segment.pk for segment in segments if segment.queue_rank not in (None, ON_SCREEN)]
    if ids:
        wanted = Segment.objects.filter(pk__in=ids, queue_rank__isnull=False)
        with transaction.atomic():  # waiting for a row that a worker is writing could deadlock
            free = wanted.select_for_update(skip_locked=True, no_key=True)
            Segment.objects.filter(pk__in=free.values("pk")).update(queue_rank=ON_SCREEN)


@transaction.atomic
def requeue(scope: Scope, only: Q | None = None) -> None:
    """Have the live model score a client's open work again. Batches under way are void."""
    projects = Project.objects.filter(**scope.fields)
    # Documents first, as every save and batch locks them, or this could deadlock with one.
    documents = Document.objects.filter(project__in=projects, status=Status.DONE, exported_at=None)
    list(documents.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    drafted = Exists(Draft.objects.filter(segment=OuterRef("pk")))
    segments = lanes.movable().filter(drafted, document__project__in=projects)
    if only:
        segments = segments.filter(only)
    segments.update(queue_rank=F("position"), claimed_until=None, claims=0, set_aside="")
    enqueue("score")


def rescoring(scope: Scope) -> bool:
    """Whether some of a client's segments still wait to have an estimate replaced."""
    projects = Project.objects.filter(**scope.fields)
    return waiting().filter(document__project__in=projects, estimate__isnull=False).exists()


def under_way() -> bool:
    return waiting().filter(claimed_until__gt=timezone.now()).exists()


@transaction.atomic
def claim(base_ready: bool) -> tuple[list[Segment], datetime]:
    """The next batch, and the stamp that stays on its segments for as long as the claim holds."""
    now = timezone.now()
    free = waiting().filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    if not base_ready:
        free = free.filter(document__project__in=_projects_needing_no_base())
    free = free.select_for_update(skip_locked=True, no_key=True, of=["self"]).order_by("queue_rank")
    batch: list[Segment] = []
    words = 0
    unread = Draft.objects.filter(segment=OuterRef("pk")).exclude(estimates__base=base_id())
    for segment in free.only(*_NEEDED).annotate(unread=Exists(unread))[:_BATCH_SEGMENTS]:
        suspect = segment.claims >= _ALONE_AFTER
        if batch and (suspect or _watched(batch[0]) > _watched(segment)):
            break
        batch.append(segment)
        words += segment.words if segment.unread else segment.words // _RESCORING_GAIN
        if suspect or words > _BATCH_WORDS:
            break
    claimed = Segment.objects.filter(pk__in=[s.pk for s in batch])
    claimed.update(claimed_until=now + _LEASE, claims=F("claims") + 1)
    return batch, now + _LEASE


def _watched(segment: Segment) -> bool:
    """Those that someone may be looking at do not wait for others to fill their batch."""
    return (segment.queue_rank or 0) < FIRST_SCREEN


def _projects_needing_no_base() -> QuerySet[Project]:
    versions = ModelVersion.objects.filter(
        live=True,
        needs_base=False,
        **{field: OuterRef(field) for field in Scope._fields},
    )
    return Project.objects.filter(Exists(versions))
