"""Audits: drawing segments to be post-edited blind, and judging the ready lane by them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import SystemRandom

from django.db import transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from editor.models import Document, Draft, Lane, Project, Promise, Revision, Segment
from editor.services import projects, revisions
from editor.services.thresholds import USUAL_LIGHT_EDIT
from editor.states import DONE
from scoring import promises

# As many as it takes to catch a miss rate of three times a promised 1 in 10.
WANTED = 40
_GREATEST_CHANCE = 0.5
_READY = Q(band=Lane.READY, held_back=False)
_lots = SystemRandom()


def draw(segment: Segment, chance: float) -> None:
    """Raise a segment's chance of being an audit to `chance`, counting the draws it was in."""
    before = segment.audit_chance or 0
    segment.audit = segment.audit or _lots.random() * (1 - before) < chance - before
    segment.audit_chance = max(before, chance)


def draw_draft(segment: Segment, drafts: Sequence[Draft]) -> list[Revision]:
    """Have an audit start from any one of its drafts, so that engines are compared fairly."""
    segment.drawn_draft, draft = True, _lots.choice(drafts)
    stands = draft.number == segment.chosen and draft.text == segment.target
    return [] if stands else [revisions.offering(segment, draft)]


def note_shown(segments: Iterable[Segment]) -> None:
    if ids := [each.pk for each in segments if each.estimate_id and not each.shown]:
        Segment.objects.filter(pk__in=ids).update(shown=True)


def enough_chance(project: Project, size: int) -> float:
    """The chance of an audit that gives so many segments enough audits."""
    if not project.audit_percent:
        return 0
    return max(min(_GREATEST_CHANCE, WANTED / max(size, 1)), project.audit_percent / 100)


def chances(project: Project) -> tuple[float, float]:
    """For the ready lane and for the rest, which gets more too, or "audit" would mean "ready"."""
    drawn_from = Segment.objects.filter(document__project=project, audit_chance__isnull=False)
    sizes = drawn_from.aggregate(ready=Count("pk", filter=_READY), rest=Count("pk", filter=~_READY))
    ready, rest = (enough_chance(project, size) for size in sizes.values())
    return ready, min(ready, rest)


def to_top_up(segments: QuerySet[Segment], chance: float) -> QuerySet[Segment]:
    return segments.filter(shown=False, audit_chance__lt=chance)


def top_up(document: Document, segments: QuerySet[Segment], chance: float) -> None:
    """Draw more audits from these segments of a document. Call it while `changing`."""
    wanting = to_top_up(segments, chance)
    if not (entered := list(wanting.only("audit", "audit_chance"))):
        return
    drawn = []
    for segment in entered:
        if not segment.audit:
            draw(segment, chance)
            drawn += [segment.pk] * segment.audit
    wanting.update(audit_chance=chance)
    Segment.objects.filter(pk__in=drawn).update(audit=True, clock=document.clock)
    Document.objects.filter(pk=document.pk).update(topped_up=True)


@dataclass(frozen=True)
class Measured:
    """The ready lane's finished audits, in the order in which they were begun."""

    missed: list[bool]
    begun: list[datetime | None]
    serious: int
    to_do: int

    @property
    def misses(self) -> int:
        return sum(self.missed)

    @property
    def rate(self) -> float:
        return self.misses / len(self.missed)

    @property
    def interval(self) -> tuple[float, float]:
        return promises.interval(self.misses, len(self.missed))


def measure(project: Project, promise: Promise | None) -> Measured:
    """What was drawn from the segments that would have been approved, since the promise."""
    audited = Segment.objects.filter(_READY, document__project=project, audit=True)
    light = (promise.light_edit if promise else USUAL_LIGHT_EDIT) / 100
    # A draft that was thrown away for a match from the memory makes no label, but is a miss.
    unlabelled = Q(state__in=DONE, label=None)
    discarded = unlabelled & ~Exists(
        Draft.objects.filter(segment=OuterRef("pk"), text=OuterRef("target"))
    )
    judged = Q(label__hter__isnull=False) | Q(serious_error=True) | unlabelled
    found = audited.filter(judged).annotate(begun=Min("revisions__created_at"))
    if promise:
        found = found.filter(Q(begun__gte=promise.created_at) | Q(begun=None))
    missed = audited.filter(Q(label__hter__gt=light) | Q(serious_error=True) | discarded)
    ordered = found.order_by(F("begun").asc(nulls_last=True), "pk")
    rows = list(ordered.values_list("pk", "begun", "serious_error"))
    misses = set(missed.values_list("pk", flat=True))
    return Measured(
        missed=[pk in misses for pk, _, _ in rows],
        begun=[begun for _, begun, _ in rows],
        serious=sum(serious for _, _, serious in rows),
        to_do=audited.exclude(state__in=DONE).count(),
    )


@transaction.atomic
def watch(project: Project) -> None:
    """Mark the promise as broken, which pauses auto-approval, once the audits show that it is."""
    projects.hold(project)
    if not (promise := Promise.objects.filter(project=project, broken=False).first()):
        return
    found = measure(project, promise)
    if after := promises.broken_at(found.missed, promise.rate):
        promise.broken = True
        promise.save()
        fall = promises.fall_began(found.missed[:after], promise.rate)
        project.evidence_from = found.begun[fall] or timezone.now()
        project.save(update_fields=["evidence_from"])
        project.log.create(
            text=f"The promise is broken: {sum(found.missed[:after])} of {after} audits in the "
            f"ready lane were misses, against 1 in {promise.one_in}. Nothing more is approved."
        )
