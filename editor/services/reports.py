"""What was predicted against what happened. It is never split by person: it grades nobody."""

from typing import NamedTuple

from django.db.models import Avg, Case, Count, F, Q, QuerySet, Sum, Value, When

from editor.models import Label, Lane, Project
from editor.spreadsheets import Sheet

_TIMED = Q(predicted_seconds__isnull=False)
_FIGURES = {
    "segments": Count("pk"),
    "all_words": Sum("words"),
    "predicted_hter": Avg("predicted"),
    "actual_hter": Avg("hter"),
    "predicted_minutes": Sum("predicted_seconds") / 60,
    "actual_minutes": Sum("seconds", filter=_TIMED) / 60,
}
# For each breakdown: what it groups by, and what names a group.
_BREAKDOWNS = {
    "Project": ("segment__document__project", "segment__document__project__name"),
    "Document": ("segment__document", "segment__document__name"),
    "Lane": ("lane", "lane"),
    "Engine": ("engine", "engine"),
}


class Line(NamedTuple):
    name: str
    segments: int
    words: int
    predicted_hter: float
    actual_hter: float
    predicted_minutes: float | None
    actual_minutes: float | None


def of(project: Project) -> dict[str, list[Line]]:
    """Over the drafts that had an estimate and were post-edited."""
    labels = Label.objects.filter(segment__document__project=project)
    labels = labels.filter(hter__isnull=False, predicted__isnull=False)
    held_back = When(segment__band=Lane.READY, segment__held_back=True, then=Value(Lane.EDIT.value))
    labels = labels.annotate(lane=Case(held_back, default="segment__band"))
    found = {title: _lines(labels, *columns) for title, columns in _BREAKDOWNS.items()}
    by_lane = {line.name: line for line in found["Lane"]}
    found["Lane"] = [by_lane[lane]._replace(name=lane.label) for lane in Lane if lane in by_lane]
    return found


def _lines(labels: QuerySet[Label], key: str, name: str) -> list[Line]:
    grouped = labels.values(by=F(key), name=F(name)).annotate(**_FIGURES).order_by("by")
    rows = grouped.values_list("by", "name", *_FIGURES)
    return [Line(title or "Not named", *figures) for _, title, *figures in rows]


def sheet(project: Project) -> Sheet:
    header = ["By", "Name", "Segments", "Words", "Predicted HTER", "Actual HTER"]
    rows = [
        (title, *(round(cell, 3) if isinstance(cell, float) else cell for cell in line))
        for title, lines in of(project).items()
        for line in lines
    ]
    return Sheet("Report", [*header, "Predicted minutes", "Actual minutes"], rows)
