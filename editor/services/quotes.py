"""Quotes: the remaining work in words, hours and money."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from editor import permissions
from editor.errors import RefusedError
from editor.models import Project, Quote, User
from editor.services import pace, scoring_queue, workload
from editor.services.workload import Kind
from editor.spreadsheets import Sheet

_CENT = Decimal("0.01")


class Line(NamedTuple):
    kind: str
    name: str
    segments: int
    words: int
    hours: float
    rate: Decimal | None
    cost: Decimal


def current(user: User, project: Project) -> Quote:
    """An unsaved quote for the project as it stands."""
    piles, known = workload.piles(project), pace.of(project.scope)
    rates, currency = workload.rates(project)
    lines = []
    for kind in Kind.values:
        own = [pile for pile in piles if pile.kind == kind]
        segments, words = sum(pile.segments for pile in own), sum(pile.words for pile in own)
        seconds = sum(pile.seconds(known) for pile in own)
        lines.append([kind, segments, words, seconds, str(rates[kind])])
    return Quote(
        project=project, author=user, currency=currency, lines=lines, measured=known.measured
    )


def unsettled(project: Project) -> bool:
    importing = any(document.pending for document in project.documents.all())
    return importing or scoring_queue.waiting().filter(document__project=project).exists()


def save(user: User, project: Project) -> Quote:
    permissions.require_manager(user, project)
    permissions.require_open(project)
    if unsettled(project):
        raise RefusedError("Segments are still waiting for a score. Save the quote after that.")
    quote = current(user, project)
    quote.save()
    return quote


def set_rates(user: User, project: Project, currency: str, rates: Mapping[str, Decimal]) -> None:
    permissions.require_manager(user, project)
    permissions.require_open(project)
    project.currency, project.rates = currency, {kind: str(rates[kind]) for kind in Kind.values}
    project.save(update_fields=["currency", "rates"])


def lines(quote: Quote) -> list[Line]:
    """A line for each kind, then their total. Each is rounded first, so that they add up."""
    found = []
    for kind, segments, words, seconds, price in quote.lines:
        rate, hours = Decimal(price), round(seconds / 3600, 2)
        cost = (rate * words).quantize(_CENT, ROUND_HALF_UP)
        found.append(Line(kind, Kind(kind).label, segments, words, hours, rate, cost))
    _, _, segments, words, times, _, costs = zip(*found, strict=True)
    total = Line(
        "", "Total", sum(segments), sum(words), round(sum(times), 2), None, sum(costs, Decimal())
    )
    return [*found, total]


def sheet(quote: Quote) -> Sheet:
    hours = "Predicted hours" if quote.measured else "Assumed hours"
    money = f" ({quote.currency})" if quote.currency else ""
    header = ["Work", "Segments", "Words", hours, f"Price of a word{money}", f"Cost{money}"]
    return Sheet("Quote", header, [line[1:] for line in lines(quote)])
