"""Reading segments, and saving their revisions."""

from datetime import datetime
from http import HTTPStatus
from typing import Any, Literal
from uuid import uuid4

from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from editor.api.calls import Body, Call, Page, Paging, Text, failure, imported, replies
from editor.errors import RefusedError
from editor.models import Basis, Document, User
from editor.services import editing, grid
from editor.states import State

router = Router(tags=["Segments"])
_SEGMENTS = "/documents/{int:document}/segments"
_SEGMENT = _SEGMENTS + "/{int:position}"


class Interval(Schema):
    hter: float
    low: float
    high: float


class Finding(Schema):
    message: str
    hard: bool


class Segment(Schema):
    position: int = Field(description="From 0")
    source: str
    draft: str | None = Field(description="Null if there is none, or the manager hides it")
    target: str
    state: State
    revision: int
    locked: bool
    note: str
    lane: str
    confidence: int | None = Field(description="Null while it waits, and for an audit")
    estimate: Interval | None
    findings: list[Finding]


class NewRevision(Body):
    text: Text
    revision: int = Field(ge=0, le=10**9, description="The one that this edit started from")
    action: Literal["edit", "confirm", "approve", "return"] = "confirm"
    save_id: str = Field(
        "", pattern="^[A-Za-z0-9_-]{0,64}$", description="Makes a repeated call change nothing"
    )


class Revision(Schema):
    number: int
    text: str
    state: State
    action: str
    origin: str
    author: str | None
    created_at: datetime

    @staticmethod
    def resolve_author(revision: Any) -> str | None:
        return str(revision.author) if revision.author else None


@router.get(_SEGMENTS, response=replies(Page[Segment]))
def list_segments(request: Call, document: int, paging: Query[Paging]) -> object:
    found = imported(request, document)
    rows = grid.rows(found, paging.positions)
    return {"count": found.segments.count(), "items": list(map(_shown, rows))}


@router.get(_SEGMENT, response=replies(Segment))
def read_segment(request: Call, document: int, position: int) -> object:
    return _one(imported(request, document), position)


@router.get(_SEGMENT + "/revisions", response=replies(Page[Revision]))
def list_revisions(request: Call, document: int, position: int, paging: Query[Paging]) -> object:
    segments = imported(request, document).segments
    revisions = get_object_or_404(segments.all(), position=position).revisions
    return paging.of(revisions.select_related("author").order_by("number"))


@router.post(_SEGMENT + "/revisions", response=replies(Segment))
def save_revision(request: Call, document: int, position: int, body: NewRevision) -> object:
    """If someone else has saved since `revision`, the reply is 409 and nothing changes."""
    found = imported(request, document)
    segment = _one(found, position)
    if body.revision > segment["revision"]:
        raise RefusedError(f"Send the revision that you read. The newest is {segment['revision']}.")
    _refuse_reused_id(request.auth, found, position, body)
    basis = Basis.SCRATCH if segment["hidden"] else ""
    edit = editing.Edit(body.save_id or uuid4().hex, body.text, body.revision, body.action, basis)
    try:
        saved = editing.save(request.auth, found, position, edit)
    except editing.ConflictError as author:
        return failure(HTTPStatus.CONFLICT, f"{author} has changed this segment. Read it again.")
    return _shown(*grid.describe(found, [saved.segment]))


def _refuse_reused_id(user: User, document: Document, position: int, body: NewRevision) -> None:
    """Another edit under the same id would pass for a repeated call, and be lost."""
    if body.save_id:
        own = document.segments.get(position=position).revisions.filter(author=user)
        if own.filter(save_id=body.save_id).exclude(text=body.text, action=body.action).exists():
            raise RefusedError("That save_id belongs to another edit. Give each edit its own.")


def _one(document: Document, position: int) -> dict[str, Any]:
    if not document.segments.filter(position=position).exists():
        raise Http404
    return _shown(grid.rows(document, [position])[0])


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"draft": None} if row["hidden"] else row
