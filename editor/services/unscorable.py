"""Segments that crash scoring. They are set aside with the reason, so that the rest go on."""

from django.db import transaction
from django.db.models import F, QuerySet

from editor import permissions
from editor.models import Segment, Standing, User
from editor.queue import enqueue
from editor.services import clock, lanes


def all_set_aside() -> QuerySet[Segment]:
    return Segment.objects.exclude(set_aside="").exclude(
        document__project__standing=Standing.DELETED
    )


@transaction.atomic
def set_aside(segment: Segment, reason: str) -> None:
    """It can still be edited. An older model's estimate must not route it."""
    now = clock.tick(segment.document)
    found = Segment.objects.filter(pk=segment.pk)
    found.filter(lanes.MOVABLE).update(estimate=None, confidence=None, band="")
    found.update(set_aside=reason, queue_rank=None, claimed_until=None, claims=0, clock=now)


def retry(user: User) -> int:
    permissions.require_admin(user)
    count = all_set_aside().update(set_aside="", queue_rank=F("position"))
    enqueue("score")
    return count
