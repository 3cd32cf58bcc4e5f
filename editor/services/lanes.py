"""Thresholds, and the lane that they put each segment in."""

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When

from editor import permissions
from editor.errors import RefusedError
from editor.models import Lane, Project, Segment, Status, User
from editor.services import documents
from editor.states import State


def movable() -> QuerySet[Segment]:
    """What a new model or threshold may change: nothing touched, locked or exported."""
    return Segment.objects.filter(state=State.UNTOUCHED, locked=False, document__exported_at=None)


def lane_under(project: Project) -> Case:
    """A segment's lane, as SQL. A failed hard check keeps it out of the ready lane."""
    return Case(
        When(confidence=None, then=Value("")),
        When(confidence__gte=project.ready_from, failed_check=False, then=Value(Lane.READY)),
        When(confidence__gte=project.edit_from, then=Value(Lane.EDIT)),
        default=Value(Lane.RETRANSLATE),
    )


@transaction.atomic
def set_thresholds(user: User, project: Project, edit_from: int, ready_from: int) -> int:
    """Set the lanes, and return how many segments moved."""
    permissions.require_manager(user, project)
    if not 0 <= edit_from <= ready_from <= 100:
        raise RefusedError("The ready lane must start at or above the edit lane, within 0 to 100.")
    project.edit_from, project.ready_from = edit_from, ready_from
    project.save(update_fields=["edit_from", "ready_from"])
    lane, moved = lane_under(project), 0
    for document in project.documents.filter(status=Status.DONE):
        segments = movable().filter(document=document).exclude(lane=lane)
        moved += segments.update(lane=lane, clock=documents.tick(document.pk))
    return moved
