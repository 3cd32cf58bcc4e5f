"""Estimates for texts that are in no document."""

from ninja import Field, Router, Schema

from editor import permissions
from editor.api.calls import Body, Call, FilledText, Language, Name, Text, replies
from editor.errors import RefusedError
from editor.languages import Pair
from editor.services import api_calls, trust

router = Router(tags=["Estimates"])
MOST_SEGMENTS = 200


class Draft(Body):
    source: FilledText
    mt: Text
    engine: Name = ""


class Batch(Body):
    segments: list[Draft] = Field(min_length=1, max_length=MOST_SEGMENTS)
    source_language: Language | None = None
    target_language: Language | None = None
    project: int | None = Field(None, description="Use this project's live model and languages")


class Word(Schema):
    text: str
    start: int = Field(description="In code points of `mt`, counting its tags")
    end: int
    risk: float = Field(description="The chance that an editor changes it")


class Estimate(Schema):
    confidence: int = Field(description="From 0 to 100")
    hter: float = Field(description="The share of words expected to change")
    low: float = Field(description="The true HTER lies between `low` and `high` 4 times in 5")
    high: float
    words: list[Word]


class Estimates(Schema):
    calibrated: bool = Field(description="Whether the level comes from this client's own edits")
    estimates: list[Estimate]


@router.post("/estimate", response=replies(Estimates))
def estimate(request: Call, body: Batch) -> object:
    """With no project, the base model answers. The texts are not kept."""
    pair, project = Pair(body.source_language or "", body.target_language or ""), None
    if body.project is not None:
        project = permissions.get_project(request.auth, body.project)
        if pair.contradicts(project.scope.pair):
            raise RefusedError(f"That project is {project.scope.pair}, and not {pair}.")
    texts = [each.model_dump() for each in body.segments]
    return {
        "estimates": api_calls.estimate(request.auth, project, pair, texts),
        "calibrated": bool(project and trust.trust(project.scope).calibrated),
    }
