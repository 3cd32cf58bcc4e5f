"""Confirming and locking many segments at once."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import Exists, Q, QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.models import Document, Origin, Segment, User
from editor.services import clock, lanes, revisions
from editor.services.revisions import Batch
from editor.states import FINISHED, Action


def confirm(
    user: User, document: Document, positions: Collection[int], seen: int
) -> tuple[Batch, int]:
    """Confirm what needs no closer look. Also returns how many unconfirmed segments were left.

    `seen` is the document's clock as the person last saw it.
    """
    with clock.changing(document):
        to_do = _selected(document, positions).exclude(state__in=FINISHED)
        by_another = Exists(revisions.newest().exclude(author=user))
        unseen = (Q(clock__gt=seen) & by_another) | lanes.draft_hidden(document.project)
        confirmed = []
        for segment in to_do.filter(audit=False, failed_check=False).exclude(unseen):
            with suppress(RefusedError):
                confirmed.append(
                    revisions.revise(segment, Action.CONFIRM, segment.target, origin=Origin.BULK)
                )
        left = to_do.count() - len(confirmed)
        return revisions.append_batch(user, document, confirmed), left


def lock(user: User, document: Document, positions: Collection[int], locked: bool) -> int:
    permissions.require_manager(user, document.project)
    with clock.changing(document):
        changing = _selected(document, positions).exclude(locked=locked)
        count = changing.update(locked=locked, clock=document.clock)
        lanes.apply(document)  # the thresholds may have moved while they were locked
        return count


def _selected(document: Document, positions: Collection[int]) -> QuerySet[Segment]:
    if len(positions) > revisions.MOST_AT_ONCE:
        raise RefusedError(f"Select at most {revisions.MOST_AT_ONCE:,} segments at a time.")
    return document.segments.filter(position__in=positions)
