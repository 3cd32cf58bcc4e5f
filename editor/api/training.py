"""Labels and model versions. They belong to a project's client and language pair."""

from datetime import datetime

from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from editor import models, permissions
from editor.api.calls import Body, Call, Job, Name, Page, Paging, Wording, replies
from editor.scope import Scope
from editor.services import candidates, labels, versions

router = Router(tags=["Training"])
MOST_POST_EDITS = 1000


class PostEdit(Body):
    source: Wording
    mt: Wording
    post_edit: Wording
    engine: Name = ""


class PostEdits(Body):
    segments: list[PostEdit] = Field(min_length=1, max_length=MOST_POST_EDITS)
    document: Name = Field("", description="Labels of one document stay together in training")


class Received(Schema):
    added: int
    duplicates: int


class Label(Schema):
    id: int
    source: str
    draft: str
    post_edit: str
    engine: str
    hter: float | None = Field(description="Null until a worker has measured it")
    blind: bool
    excluded: bool
    created_at: datetime


class Version(Job):
    id: int
    number: int
    recipe: str
    trained_on: int
    objection: str = Field(description="Why it would not be promoted automatically, if anything")
    live: bool
    created_at: datetime


@router.post("/projects/{int:project}/labels", response=replies(Received))
def send_post_edits(request: Call, project: int, body: PostEdits) -> object:
    """Post-edits made elsewhere become labels. One that is sent twice counts once."""
    found = permissions.get_project(request.auth, project)
    added = labels.receive(found, [each.model_dump() for each in body.segments], body.document)
    return {"added": added, "duplicates": len(body.segments) - added}


@router.get("/projects/{int:project}/labels", response=replies(Page[Label]))
def list_labels(request: Call, project: int, paging: Query[Paging]) -> object:
    return paging.of(models.Label.objects.filter(**_scope(request, project).fields).order_by("pk"))


@router.get("/projects/{int:project}/versions", response=replies(Page[Version]))
def list_versions(request: Call, project: int, paging: Query[Paging]) -> object:
    return paging.of(versions.of(_scope(request, project)))


@router.post("/projects/{int:project}/versions", response=replies(Version))
def retrain(request: Call, project: int) -> object:
    """Start a run by the client's plan."""
    return candidates.retrain(request.auth, _scope(request, project))


@router.get("/versions/{int:version}", response=replies(Version))
def read_version(request: Call, version: int) -> object:
    return _version(request, version)


@router.post("/versions/{int:version}/cancel", response=replies(Version))
def cancel(request: Call, version: int) -> object:
    candidates.cancel(request.auth, _version(request, version))
    return _version(request, version)


@router.post("/versions/{int:version}/promote", response=replies(Version))
def promote(request: Call, version: int) -> object:
    found = _version(request, version)
    versions.promote(request.auth, found.scope, found)
    return _version(request, version)


@router.post("/versions/{int:version}/roll-back", response=replies(Version))
def roll_back(request: Call, version: int) -> object:
    """Bring back the model that this live version replaced."""
    versions.roll_back(request.auth, _version(request, version))
    return _version(request, version)


def _scope(request: Call, project: int) -> Scope:
    permissions.require_admin(request.auth)
    return permissions.get_project(request.auth, project).scope


def _version(request: Call, pk: int) -> models.ModelVersion:
    permissions.require_admin(request.auth)
    return get_object_or_404(models.ModelVersion, pk=pk)
