"""Audits: drawing segments to be post-edited blind, and judging the ready lane by them."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction
from django.db.models import F, Min, Q, QuerySet

from editor.models import Document, Lane, Project, Promise, Segment
from editor.services import projects
from editor.services.thresholds import USUAL_LIGHT_EDIT
from editor.states import FINISHED
from scoring import promises

# As many as it takes to catch a miss rate of three times a promised 1 in 10.
WANTED_IN_READY = 40
_GREATEST_CHANCE = 0.5
_lots = SystemRandom()


def draw(segment: Segment, chance: float) -> None:
    """Raise a segment's chance of being an audit to `chance`, counting the draws it was in."""
    before = segment.audit_chance or 0
    segment.audit = segment.audit or _lots.random() * (1 - before) < chance - before
    segment.audit_chance = max(before, chance)


def note_shown(segments: Iterable[Segment]) -> None:
    if ids := [each.pk for each in segments if each.estimate_id and not (each.shown or each.audit)]:
        Segment.objects.filter(pk__in=ids).update(shown=True)


def ready_chance(project: Project, lane_size: int) -> float:
    """The chance of an audit that gives a ready lane of this size enough of them."""
    if not project.audit_percent:
        return 0
    enough = min(_GREATEST_CHANCE, WANTED_IN_READY / max(lane_size, 1))
    return max(enough, project.audit_percent / 100)


def in_ready_lane(project: Project) -> QuerySet[Segment]:
    """Its drafts, whatever has become of them."""
    drawn_from = Segment.objects.filter(document__project=project, audit_chance__isnull=False)
    return drawn_from.filter(lane=Lane.READY)


def to_top_up(segments: QuerySet[Segment], chance: float) -> QuerySet[Segment]:
    return segments.filter(shown=False, audit_chance__lt=chance)


def top_up(document: Document, segments: QuerySet[Segment], chance: float) -> None:
    """Draw more audits from segments that are about to be approved. Call it while `changing`."""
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
    weights: list[float]
    serious: int
    to_do: int

    @property
    def misses(self) -> int:
        return sum(self.missed)

    @property
    def rate(self) -> float:
        return sum(w for w, m in zip(self.weights, self.missed, strict=True) if m) / sum(
            self.weights
        )

    @property
    def interval(self) -> tuple[float, float]:
        """On Kish's effective sample size, which is the real one where chances were equal."""
        size = sum(self.weights) ** 2 / sum(weight**2 for weight in self.weights)
        return promises.interval(self.rate * size, size)


def measure(project: Project, promise: Promise | None) -> Measured:
    """What was drawn from the segments that would have been approved, since the promise."""
    audited = Segment.objects.filter(document__project=project, audit=True, band=Lane.READY)
    judged = Q(label__scores__gt="", label__failed_check=False) | Q(serious_error=True, label=None)
    found = audited.filter(judged).annotate(begun=Min("revisions__created_at"))
    if promise:
        found = found.filter(Q(begun__gte=promise.created_at) | Q(begun=None))
    ordered = found.order_by(F("begun").asc(nulls_last=True), "pk")
    rows = list(ordered.values_list("document", "audit_chance", "label__hter", "serious_error"))
    least = dict(audited.values_list("document").annotate(Min("audit_chance")))
    light = (promise.light_edit if promise else USUAL_LIGHT_EDIT) / 100
    return Measured(
        missed=[serious or (hter or 0) > light for _, _, hter, serious in rows],
        weights=[least[document] / chance for document, chance, _, _ in rows],
        serious=sum(serious for *_, serious in rows),
        to_do=audited.filter(lane=Lane.READY).exclude(state__in=FINISHED).count(),
    )


@transaction.atomic
def watch(project: Project) -> None:
    """Mark the promise as broken, which pauses auto-approval, once the audits show that it is."""
    projects.hold(project)
    if not (promise := Promise.objects.filter(project=project, broken=False).first()):
        return
    found = measure(project, promise)
    if after := promises.broken_at(found.missed, promise.rate, found.weights):
        promise.broken = True
        promise.save()
        project.log.create(
            text=f"The promise is broken: {sum(found.missed[:after])} of {after} audits in the "
            f"ready lane were misses, against 1 in {promise.one_in}. Nothing more is approved."
        )
