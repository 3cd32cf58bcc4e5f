"""Saving what a person types, and copying a confirmed translation to its repetitions."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, Q

from editor import permissions
from editor.errors import RefusedError
from editor.formats import rules
from editor.models import (
    Basis,
    Document,
    Estimate,
    Marks,
    Origin,
    Revision,
    Segment,
    Teaches,
    User,
)
from editor.services import clock, drafts, lanes, revisions
from editor.services.revisions import Batch
from editor.states import AUTOMATIC, DONE, NOT_STARTED, REVIEWING, Action, State
from scoring.values import confidence_of


class ConflictError(Exception):
    """The segment has a newer revision than the edit started from. Names who made it."""


@dataclass(frozen=True)
class Edit:
    save_id: str
    text: str
    revision: int  # the one it started from
    action: str = Action.EDIT
    basis: str = ""  # what the text grew from; by default, what the one before did
    draft: int | None = None  # the number of the draft that it grew from; by default, the chosen
    seconds: float = 0
    keystrokes: int = 0
    estimate: int | None = None  # the estimate and lane that were on the screen
    lane: str = ""


class Saved(NamedTuple):
    revision: int
    segment: Segment  # as it now stands
    propagated: Batch | None = None


def save(user: User, document: Document, position: int, edit: Edit) -> Saved:
    """Append a revision. The same edit sent again changes nothing."""
    if edit.action in REVIEWING and not permissions.reviews(user, document.project):
        raise RefusedError("Only this project's reviewers and managers can approve or return.")
    with clock.changing(document):
        segment = document.segments.select_related("estimate").get(position=position)
        if edit.revision != segment.revision:
            if stored := segment.revisions.filter(save_id=edit.save_id, author=user).first():
                return Saved(stored.number, segment)
            _allow_only_automatic_changes(user, segment, edit.revision)
        drafts.load([segment])
        _start_from(document, segment, edit.draft)
        revisions.append(user, document, [_revision(user, segment, edit)])
        copies = None
        if segment.repeated and segment.state in DONE:
            copies = _propagate(user, document, segment)
            segment.refresh_from_db()  # its copies may have settled an inconsistency
        return Saved(segment.revision, segment, copies)


def _allow_only_automatic_changes(user: User, segment: Segment, since: int) -> None:
    """While a person types, a segment may be auto-approved, or filled from their last confirm."""
    newer = segment.revisions.filter(number__gt=since)
    automatic = _propagated_by(user) | Q(action__in=AUTOMATIC)
    if not newer.exists() or newer.exclude(automatic).exists():
        newest = segment.revisions.order_by("number").last()
        raise ConflictError((newest and newest.author) or "Someone")


def _start_from(document: Document, segment: Segment, number: int | None) -> None:
    """The label, the marks and the estimate belong to the draft that the person really took."""
    if number in (None, segment.chosen):
        return
    if not (draft := next((each for each in segment.loaded_drafts if each.number == number), None)):
        raise RefusedError("This segment has no such draft.")
    segment.chosen, segment.drawn_draft = draft.number, False
    segment.estimate = estimate = draft.estimates.order_by("pk").last()
    segment.confidence = confidence_of(estimate.hter) if estimate else None
    clock.store(document, [segment], "chosen", "drawn_draft", "estimate", "confidence")
    Segment.objects.filter(pk=segment.pk).update(band=lanes.band_under(document.project))
    segment.refresh_from_db(fields=["band", "lane"])


def _propagated_by(user: User) -> Q:
    return Q(origin=Origin.PROPAGATED, author=user)


def _revision(user: User, segment: Segment, edit: Edit) -> Revision:
    text, draft, basis = rules.writable(edit.text), segment.draft, edit.basis or segment.basis
    if not draft and basis == Basis.DRAFT:
        basis = Basis.SCRATCH
    just_taken = segment.basis != basis or (segment.state in NOT_STARTED and text == segment.target)
    revision = revisions.revise(
        segment,
        edit.action,
        text,
        basis=basis,
        origin=Origin.MEMORY if basis == Basis.MEMORY and just_taken else Origin.TYPED,
        save_id=edit.save_id,
        seconds=edit.seconds,
        keystrokes=edit.keystrokes,
    )
    if draft and basis == Basis.DRAFT:
        revision.draft = draft
        revision.origin = Origin.DRAFT if text == draft.text else Origin.TYPED
        if revision.state in DONE:
            revision.teaches = Teaches.BLIND if segment.audit else Teaches.GUIDED
    if not segment.audit:
        shown = edit.estimate if _is_own(segment, edit.estimate) else None
        revision.estimate_id, revision.lane = shown, edit.lane
        revision.marks = user.marks if shown and revision.draft else Marks.OFF
    return revision


def _is_own(segment: Segment, estimate: int | None) -> bool:
    if estimate in (None, segment.estimate_id):
        return True
    return Estimate.objects.filter(pk=estimate, draft__segment=segment).exists()


def _propagate(user: User, document: Document, segment: Segment) -> Batch | None:
    """Fill the repetitions that nobody has worked on. An audit has to be edited for itself."""
    reviewed = segment.state == State.REVIEWED  # which corrects anyone's copies
    copied = Q(origin=Origin.PROPAGATED) if reviewed else _propagated_by(user)
    stale_copy = Exists(revisions.newest().filter(copied)) & ~Q(target=segment.target)
    repetitions = document.segments.filter(key=segment.key, locked=False, audit=False)
    to_fill = repetitions.filter(Q(state__in=NOT_STARTED) | stale_copy).order_by("position")
    copies = [
        revisions.revise(
            each, Action.CONFIRM, segment.target, origin=Origin.PROPAGATED, basis=Basis.REPETITION
        )
        for each in to_fill[: revisions.MOST_AT_ONCE]
        if revisions.fits(each, segment.target)
    ]
    return revisions.append_batch(user, document, copies) if copies else None
