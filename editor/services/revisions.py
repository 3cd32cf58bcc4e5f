"""The one way in which a target changes: a revision is appended, and all else follows it."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db.models import F, OuterRef, QuerySet

from editor import bulk, formats
from editor.errors import RefusedError
from editor.formats import tags
from editor.models import Basis, Document, Draft, Origin, Revision, Segment, User
from editor.services import checking, clock, labels, lanes, memory
from editor.states import DONE, TRANSITIONS, Action, State

MOST_AT_ONCE, _AUTOMATIC_BATCH = 10_000, 1000
_FOLLOWING = ("revision", "target", "state", "basis", "returned", "seconds", "keystrokes")
_KEPT_BY_UNDO = ("text", "state", "origin", "basis", "returned", "teaches")


class Batch(NamedTuple):
    """Changes that were made together, and can be undone together."""

    id: UUID
    changed: int


def newest() -> QuerySet[Revision]:
    """A subquery for a segment's newest revision."""
    return Revision.objects.filter(segment=OuterRef("pk"), number=OuterRef("revision"))


def revise(segment: Segment, action: str, text: str, **fields: Any) -> Revision:
    """The unsaved revision that an action makes, if it is allowed."""
    starts, state = TRANSITIONS[action]
    if segment.locked:
        raise RefusedError("This segment is locked. A manager can unlock it.")
    if segment.state not in starts:
        raise RefusedError("Nobody has worked on this segment, so it cannot be returned.")
    if len(text) > formats.MAX_CHARACTERS:
        raise RefusedError(f"A segment can hold {formats.MAX_CHARACTERS:,} characters. Shorten it.")
    if not fits(segment, text):
        raise RefusedError("The text holds a tag that is not this segment's. Delete that tag.")
    if state in DONE and not tags.plain(text).strip():
        raise RefusedError("An empty translation cannot be confirmed.")
    if state in DONE and not tags.well_nested(text):
        raise RefusedError("Each paired tag must open, then close, without crossing another pair.")
    returned = action == Action.RETURN or (segment.returned and state not in DONE)
    fields.setdefault("basis", segment.basis)
    return Revision(
        segment=segment, action=action, text=text, state=state, returned=returned, **fields
    )


def unattended(segment: Segment, text: str, state: str, origin: str, basis: str) -> Revision:
    """An unsaved revision that no person makes. The segment follows it, and is not saved either."""
    segment.target, segment.state, segment.basis = text, state, basis
    segment.revision += 1
    fields = {"text": text, "state": state, "origin": origin, "basis": basis}
    return Revision(segment=segment, number=segment.revision, **fields)


def offering(segment: Segment, draft: Draft) -> Revision:
    """The unsaved revision that puts a draft in place of an untouched or empty target."""
    _, state = TRANSITIONS[Action.OFFER]
    revision = unattended(segment, draft.text, state, Origin.DRAFT, Basis.DRAFT)
    segment.chosen, revision.action = draft.number, Action.OFFER
    return revision


def fits(segment: Segment, text: str) -> bool:
    """Whether a text has no tags but this segment's."""
    return all(label.strip("/") in segment.tags for label in tags.labels(text))


def append(user: User, document: Document, revisions: Sequence[Revision]) -> None:
    """Call it while `clock.changing`, with segments that were read there."""
    segments = [revision.segment for revision in revisions]
    were_done = [segment.pk for segment in segments if segment.state in DONE]
    for revision, segment in zip(revisions, segments, strict=True):
        revision.author = user
        revision.number = segment.revision = segment.revision + 1
        segment.target, segment.state = revision.text, revision.state
        segment.basis, segment.returned = revision.basis, revision.returned
        segment.seconds += revision.seconds
        segment.keystrokes += revision.keystrokes
    bulk.insert(revisions)
    clock.store(document, segments, *_FOLLOWING)
    checking.refresh(document, segments)
    labels.follow(document.project.scope, revisions, were_done)
    memory.follow(document.project.scope, segments, were_done)


def append_batch(user: User, document: Document, revisions: Sequence[Revision]) -> Batch:
    batch = Batch(uuid4(), len(revisions))
    for revision in revisions:
        revision.batch = batch.id
    if revisions:
        append(user, document, revisions)
    return batch


def append_automatic(document: Document, segments: QuerySet[Segment], action: str) -> list[int]:
    """Change only the state of a batch, so nothing else has to follow. Returns its positions."""
    starts, state = TRANSITIONS[action]
    first = segments.filter(state__in=starts).order_by("position")[:_AUTOMATIC_BATCH]
    rows = list(first.values_list("pk", "revision", "target", "estimate", "position"))
    alike = {"action": action, "state": state, "origin": Origin.DRAFT, "basis": Basis.DRAFT}
    bulk.insert(
        [
            bulk.unsaved(
                Revision, segment_id=pk, number=number + 1, text=text, estimate_id=estimate, **alike
            )
            for pk, number, text, estimate, _ in rows
        ]
    )
    changed = Segment.objects.filter(pk__in=[row[0] for row in rows])
    changed.update(state=state, revision=F("revision") + 1, clock=document.clock)
    return [row[-1] for row in rows]


def undo(user: User, document: Document, batch: UUID) -> tuple[int, int]:
    """Undo one's own batch. Returns how many segments went back, and how many have moved on."""
    with clock.changing(document):
        made = Revision.objects.filter(batch=batch, author=user, segment__document=document)
        standing = made.filter(number=F("segment__revision"), segment__locked=False)
        segments = Segment.objects.filter(revisions__in=standing).in_bulk()
        before = Revision.objects.filter(segment__in=segments, number=F("segment__revision") - 1)
        before = before.exclude(state=State.AUTO_APPROVED)  # only a manager's policy approves
        earlier = {
            fields.pop("segment"): fields for fields in before.values("segment", *_KEPT_BY_UNDO)
        }
        drafts = dict(
            Draft.objects.chosen().filter(segment__in=segments).values_list("segment", "text")
        )
        back = [
            Revision(
                segment=segment, action=Action.UNDO, **earlier.get(pk) or _start(drafts.get(pk))
            )
            for pk, segment in segments.items()
        ]
        append(user, document, back)
        lanes.apply(document)
        return len(back), made.count() - len(back)


def _start(draft: str | None) -> dict[str, Any]:
    """How a segment began, where no revision had to record it."""
    if draft is None:
        return {"text": "", "state": State.EMPTY, "origin": Origin.IMPORTED, "basis": Basis.SCRATCH}
    return {"text": draft, "state": State.UNTOUCHED, "origin": Origin.DRAFT, "basis": Basis.DRAFT}
