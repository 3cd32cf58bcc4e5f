"""Saving what a translator types."""

from dataclasses import dataclass

from django.db import transaction

from editor import formats
from editor.errors import RefusedError
from editor.formats import rules, tags
from editor.models import Document, Estimate, Origin, Segment, User
from editor.services import documents, labels
from editor.states import TRANSITIONS


class ConflictError(Exception):
    """The segment has a newer revision than the edit started from. Names who made it."""


@dataclass(frozen=True)
class Edit:
    save_id: str
    text: str
    revision: int  # the one it started from
    confirm: bool = False
    seconds: float = 0
    keystrokes: int = 0
    estimate: int | None = None  # the estimate and lane that were on the screen
    lane: str = ""


@transaction.atomic
def save(user: User, document: Document, position: int, edit: Edit) -> int:
    """Append a revision, and return its number. The same edit sent again changes nothing."""
    clock = documents.tick(document.pk)
    segment = document.segments.get(position=position)
    if edit.revision != segment.revision:
        if stored := segment.revisions.filter(save_id=edit.save_id, author=user).first():
            return stored.number
        newest = segment.revisions.order_by("number").last()
        raise ConflictError(newest and newest.author)
    text = rules.writable(edit.text)
    _check(segment, text, edit.confirm)

    draft = segment.drafts.first()
    segment.target, segment.revision, segment.clock = text, segment.revision + 1, clock
    segment.state = TRANSITIONS[segment.state, "confirm" if edit.confirm else "edit"]
    segment.save(update_fields=["target", "revision", "clock", "state"])
    segment.revisions.create(
        number=segment.revision,
        text=text,
        state=segment.state,
        origin=Origin.DRAFT if draft and text == draft.text else Origin.TYPED,
        author=user,
        save_id=edit.save_id,
        draft=draft,
        estimate=Estimate.objects.filter(pk=edit.estimate or 0, draft__segment=segment).first(),
        lane=edit.lane,
        seconds=edit.seconds,
        keystrokes=edit.keystrokes,
    )
    labels.follow(segment, draft)
    return segment.revision


def _check(segment: Segment, text: str, confirm: bool) -> None:
    words = tags.plain(text)
    if segment.locked:
        raise RefusedError("This segment is locked in the file, so it cannot be changed.")
    if len(text) > formats.MAX_CHARACTERS:
        raise RefusedError(f"A segment can hold {formats.MAX_CHARACTERS:,} characters. Shorten it.")
    if any(label.strip("/") not in segment.tags for label in tags.labels(text)):
        raise RefusedError("The text holds a tag that is not this segment's. Delete that tag.")
    if confirm and not words.strip():
        raise RefusedError("An empty translation cannot be confirmed.")
    if confirm and not tags.well_nested(text):
        raise RefusedError("Each paired tag must open, then close, without crossing another pair.")
