"""A project's remaining work by kind, with the time and money that it should take."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import (
    Case,
    CharField,
    Count,
    F,
    Min,
    Q,
    Sum,
    TextChoices,
    Value,
    When,
)

from editor.models import Basis, Project, Segment, Status
from editor.services import lanes
from editor.states import DONE, State
from scoring.pace import Pace


class Kind(TextChoices):
    APPROVED = "approved", "Auto-approved"
    REPETITION = "repetition", "Repetition"
    MATCH = "match", "Memory match"
    READY = "ready", "Ready"
    EDIT = "edit", "Edit"
    RETRANSLATE = "retranslate", "Retranslate"
    AUDIT = "audit", "Audit"
    UNSCORED = "unscored", "No draft or no score"


_EXAMPLE_RATES = dict(
    zip(Kind.values, ("0", "0.02", "0.02", "0.03", "0.07", "0.1", "0.07", "0.1"), strict=True)
)


class Pile(NamedTuple):
    """Segments that are alike in all that time, price and lanes depend on."""

    kind: str
    movable: bool
    confidence: int | None
    failed_check: bool
    shown: bool  # with its estimate, so it can no longer become an audit
    segments: int
    words: int

    def seconds(self, pace: Pace) -> float:
        if self.kind in (Kind.APPROVED, Kind.REPETITION):
            return 0
        predicted = None if self.confidence is None else 1 - self.confidence / 100
        hter = {Kind.MATCH.value: 0, Kind.UNSCORED.value: 1}.get(self.kind, predicted)
        return pace.seconds(self.segments, self.words, hter)


def piles(project: Project) -> list[Pile]:
    """Every segment that nobody has confirmed and that is not locked. Audits have no confidence."""
    imported = Segment.objects.filter(document__project=project, document__status=Status.DONE)
    left = imported.filter(locked=False).exclude(state__in=DONE)
    # Confirming the first of a document's repetitions fills the others.
    sources = (
        left.filter(repeated=True).exclude(state=State.AUTO_APPROVED).values("document", "key")
    )
    firsts = sources.annotate(first=Min("pk")).values("first")
    kind = Case(
        When(state=State.AUTO_APPROVED, then=Value(Kind.APPROVED)),
        When(audit=True, then=Value(Kind.AUDIT)),
        When(Q(repeated=True) & ~Q(pk__in=firsts), then=Value(Kind.REPETITION)),
        When(basis=Basis.MEMORY, then=Value(Kind.MATCH)),
        When(lane="", then=Value(Kind.UNSCORED)),
        default=F("lane"),
        output_field=CharField(),
    )
    own = left.annotate(
        kind=kind,
        movable=lanes.MOVABLE & Q(audit=False, confidence__isnull=False),
        seen=Case(When(audit=False, then="confidence")),
    )
    grouped = own.values_list("kind", "movable", "seen", "failed_check", "shown")
    return [Pile(*row) for row in grouped.annotate(Count("pk"), Sum("words"))]


def priced(project: Project) -> Project | None:
    """Where its rates come from: itself, or else the client's newest project in this pair."""
    if project.rates:
        return project
    return Project.objects.filter(**project.scope.fields).exclude(rates={}).first()


def rates(project: Project) -> tuple[dict[str, Decimal], str]:
    """The price of a word for each kind, and the currency. Until some are saved, examples."""
    source = priced(project)
    prices, currency = (source.rates, source.currency) if source else (_EXAMPLE_RATES, "")
    return {kind: Decimal(prices[kind]) for kind in Kind.values}, currency
