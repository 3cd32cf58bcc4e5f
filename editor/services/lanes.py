"""Thresholds, and the lane that they put each segment in."""

from collections.abc import Sequence

from django.db.models import Case, Q, QuerySet, Value, When

from editor.errors import RefusedError
from editor.models import Basis, Document, Lane, Project, Segment, Standing, Status
from editor.services import clock
from editor.states import State

# The segments whose drafts a project can hide. Hiding an audit's would give its lane away.
HIDEABLE = Q(state=State.UNTOUCHED, band=Lane.RETRANSLATE, audit=False, locked=False)
# What a new model or threshold may change: drafts not touched, locked, exported or archived.
MOVABLE = Q(
    state=State.UNTOUCHED,
    basis=Basis.DRAFT,
    locked=False,
    document__exported_at=None,
    document__status=Status.DONE,
    document__project__standing=Standing.OPEN,
)


def movable() -> QuerySet[Segment]:
    return Segment.objects.filter(MOVABLE)


def draft_hidden(project: Project) -> Q:
    return HIDEABLE if project.hide_drafts else Q(pk=None)


def hidden_positions(document: Document, among: Sequence[int] | None = None) -> set[int]:
    """Those whose drafts are hidden."""
    if not document.project.hide_drafts:
        return set()
    segments = (
        document.segments.all() if among is None else document.segments.filter(position__in=among)
    )
    return set(segments.filter(HIDEABLE).values_list("position", flat=True))


def band_under(project: Project) -> Case:
    """The lane that a segment's confidence gives it, as SQL."""
    return Case(
        When(confidence=None, then=Value("")),
        When(confidence__gte=project.ready_from, then=Value(Lane.READY)),
        When(confidence__gte=project.edit_from, then=Value(Lane.EDIT)),
        default=Value(Lane.RETRANSLATE),
    )


def move(project: Project, edit_from: int, ready_from: int) -> int:
    """Set the thresholds, and return how many segments moved."""
    if not 0 <= edit_from <= ready_from <= 100:
        raise RefusedError("The ready lane must start at or above the edit lane, within 0 to 100.")
    project.edit_from, project.ready_from = edit_from, ready_from
    project.save(update_fields=["edit_from", "ready_from"])
    return sum(map(apply, project.documents.filter(status=Status.DONE)))


def apply(document: Document) -> int:
    """Put a document's segments in the lanes of its project's thresholds. Counts those moved."""
    with clock.changing(document):
        band = band_under(document.project)
        segments = movable().filter(document=document).exclude(band=band)
        segments.filter(audit=True).update(band=band)  # unstamped: that it moved is a clue
        return segments.update(band=band, clock=document.clock)
