"""Which engine really needs the least editing, by the audits that began from a random draft."""

from math import sqrt
from typing import NamedTuple

from django.db.models import Avg, Count, F

from editor.models import Draft, Label, Project

_NINETY_PERCENT = 1.645


class Line(NamedTuple):
    engine: str
    offered: float  # the share of this project's choices that went to it
    audits: int
    hter: float | None
    margin: float | None  # of a 90% interval


def of(project: Project) -> list[Line]:
    """The audits of all the client's projects in this pair count. The best engine comes first."""
    drawn = Label.objects.filter(**project.scope.fields, segment__drawn_draft=True).exclude(
        hter=None
    )
    figures = drawn.values_list("engine").annotate(
        Count("pk"), Avg("hter"), spread=Avg(F("hter") * F("hter"))
    )
    measured = {engine: rest for engine, *rest in figures}
    with_a_choice = Draft.objects.filter(segment__document__project=project, segment__audit=False)
    with_a_choice = with_a_choice.filter(segment__drafts__number=1)
    offered = dict(with_a_choice.chosen().values_list("engine").annotate(Count("pk")))
    lines = []
    for engine in {*measured, *with_a_choice.values_list("engine", flat=True).distinct()}:
        count, mean, squares = measured.get(engine, (0, 0, 0))
        margin = (
            _NINETY_PERCENT * sqrt(max(squares - mean**2, 0) / (count - 1)) if count > 1 else None
        )
        share = offered.get(engine, 0) / max(sum(offered.values()), 1)
        lines.append(Line(engine or "From the file", share, count, mean if count else None, margin))
    return sorted(lines, key=lambda line: (line.hter is None, line.hter or 0, -line.offered))
