"""Projects and their thresholds."""

from typing import Annotated, Any, Literal

from ninja import Field, Query, Router, Schema

from editor import permissions
from editor.api.calls import Body, Call, FilledName, Language, Name, Page, Paging, replies
from editor.errors import RefusedError
from editor.languages import Pair
from editor.services import projects, thresholds

router = Router(tags=["Projects"])
Confidence = Annotated[int, Field(ge=0, le=100)]


class NewProject(Body):
    name: FilledName
    client: Name = Field("", description="Projects of one client learn from each other")
    source_language: Language
    target_language: Language


class Project(Schema):
    id: int
    name: str
    client: str
    source_language: str
    target_language: str
    archived: bool

    @staticmethod
    def resolve_client(project: Any) -> str:
        return str(project.client)


class Lanes(Body):
    edit_from: Confidence
    ready_from: Confidence


class Promise(Body):
    edit_from: Confidence
    one_in: Literal[thresholds.ONE_IN]  # type: ignore[valid-type]
    light_edit: Literal[thresholds.LIGHT_EDITS]  # type: ignore[valid-type]


class Thresholds(Schema):
    edit_from: int
    ready_from: int
    auto_approve: bool


@router.get("/projects", response=replies(Page[Project]))
def list_projects(request: Call, paging: Query[Paging]) -> object:
    return paging.of(permissions.projects_of(request.auth))


@router.post("/projects", response=replies(Project))
def create_project(request: Call, body: NewProject) -> object:
    if body.source_language == body.target_language:
        raise RefusedError("Choose two different languages.")
    pair = Pair(body.source_language, body.target_language)
    return projects.create(request.auth, body.name.strip(), body.client, pair)


@router.get("/projects/{int:project}", response=replies(Project))
def read_project(request: Call, project: int) -> object:
    return permissions.get_project(request.auth, project)


@router.get("/projects/{int:project}/thresholds", response=replies(Thresholds))
def read_thresholds(request: Call, project: int) -> object:
    return permissions.get_project(request.auth, project)


@router.put("/projects/{int:project}/thresholds", response=replies(Thresholds))
def set_thresholds(request: Call, project: int, body: Lanes) -> object:
    """A new ready threshold turns auto-approval off, until a manager has previewed it."""
    found = permissions.get_project(request.auth, project)
    thresholds.set_directly(request.auth, found, **body.model_dump())
    return found


@router.put("/projects/{int:project}/promise", response=replies(Thresholds))
def set_promise(request: Call, project: int, body: Promise) -> object:
    """At most one ready segment in `one_in` needs over `light_edit` percent of it changed."""
    found = permissions.get_project(request.auth, project)
    thresholds.set_by_promise(request.auth, found, **body.model_dump())
    return found
