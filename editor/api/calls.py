"""What all calls share: a token, checked texts, pages of a list, and one shape of error."""

import math
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Annotated, Any, Generic, TypeVar

from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import Field, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer
from pydantic import AfterValidator, BaseModel, ConfigDict

from editor import languages, permissions
from editor.errors import BusyError, RefusedError, UnavailableError
from editor.formats import FormatError, rules, tags
from editor.models import Document, Status, User
from editor.services import grid, tokens

Item = TypeVar("Item")
_PROBLEMS_TOLD = 5
# The first that fits gives the status, and the message if the error's own will not do.
FAULTS: dict[type[Exception], tuple[HTTPStatus, str]] = {
    AuthenticationError: (HTTPStatus.UNAUTHORIZED, "Send a valid token: Authorization: Bearer …"),
    PermissionDenied: (HTTPStatus.FORBIDDEN, ""),
    Http404: (HTTPStatus.NOT_FOUND, "There is no such thing, or this token may not see it."),
    BusyError: (HTTPStatus.TOO_MANY_REQUESTS, ""),
    UnavailableError: (HTTPStatus.SERVICE_UNAVAILABLE, ""),
    RefusedError: (HTTPStatus.UNPROCESSABLE_ENTITY, ""),
    FormatError: (HTTPStatus.UNPROCESSABLE_ENTITY, ""),
    ValidationError: (HTTPStatus.UNPROCESSABLE_ENTITY, ""),
    RequestDataTooBig: (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A JSON body can be 2.5 MB at most."),
    SuspiciousOperation: (HTTPStatus.BAD_REQUEST, ""),
    MultiPartParserError: (HTTPStatus.BAD_REQUEST, ""),
    HttpError: (HTTPStatus.BAD_REQUEST, ""),
}


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


def _more_than_tags(text: str) -> str:
    if not tags.plain(text).strip():
        raise ValueError("it has nothing but tags")
    return text


def _language(typed: str) -> str:
    """The code that the pages would offer: "pt-BR" for "PT_br"."""
    offered = {code.lower(): code for code in languages.names()}
    spelled = (languages.find_code(typed) or typed).replace("_", "-").lower()
    if not (code := offered.get(spelled) or offered.get(languages.primary(spelled))):
        raise ValueError("it is no known language code")
    return code


Text = Annotated[str, Field(max_length=rules.MAX_CHARACTERS), AfterValidator(rules.writable)]
FilledText = Annotated[Text, Field(min_length=1), AfterValidator(_filled)]
Wording = Annotated[FilledText, AfterValidator(_more_than_tags)]
Name = Annotated[str, Field(max_length=200), AfterValidator(rules.writable)]
FilledName = Annotated[Name, Field(min_length=1), AfterValidator(_filled)]
Language = Annotated[str, Field(max_length=40, examples=["ro", "en"]), AfterValidator(_language)]


class Call(HttpRequest):
    auth: User


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return tokens.use(token)


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would give a wrong result."""

    model_config = ConfigDict(extra="forbid")


class Options(Schema):
    """A call's query parameters. `refusing_unknown_options` lets no others through."""


class Error(Schema):
    detail: str


class Job(Schema):
    status: Status
    progress: float = Field(description="From 0 to 1")
    error: str


class Paging(Options):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=grid.MOST_ROWS)

    @property
    def positions(self) -> range:
        return range(self.offset, self.offset + self.limit)

    def of(self, found: QuerySet[Any]) -> dict[str, Any]:
        return {"count": found.count(), "items": list(found[self.offset : self.positions.stop])}


class Page(Schema, Generic[Item]):
    count: int = Field(description="On all pages together")
    items: list[Item]


def refusing_unknown_options(view: Callable[..., object]) -> Callable[..., object]:
    """A filter that was ignored would pass off everything as what was asked for."""

    @wraps(view)
    def answer(request: Call, **given: object) -> object:
        options = (type(each) for each in given.values() if isinstance(each, Options))
        known = [name for kind in options for name in kind.model_fields]
        if unknown := [name for name in request.GET if name not in known]:
            names, offered = ", ".join(unknown[:_PROBLEMS_TOLD]), " and ".join(known) or "none"
            raise RefusedError(f"Unknown query parameter: {names}. This call takes {offered}.")
        return view(request, **given)

    return answer


def imported(request: Call, pk: int) -> Document:
    """A document that has segments. A caller who is too early learns that, and gets no 404."""
    found = permissions.get_document(request.auth, pk, imported=False)
    if found.pending:
        raise RefusedError("This document is still being imported. Wait until its status is done.")
    if found.status not in (Status.DONE, Status.REPLACED):
        raise RefusedError(f"This document was not imported. {found.error}".strip())
    return found


def replies(success: object, status: int = HTTPStatus.OK) -> dict[Any, Any]:
    """A call's replies, for the schema."""
    failures = {status for status, _ in FAULTS.values()} | {HTTPStatus.CONFLICT}
    return {int(status): success, frozenset(map(int, failures)): Error}


def failure(status: int, detail: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status)


def explain(request: HttpRequest, error: Exception) -> JsonResponse:
    status, message = next(told for kind, told in FAULTS.items() if isinstance(error, kind))
    if isinstance(error, ValidationError):
        message = " ".join(map(_problem, error.errors[:_PROBLEMS_TOLD]))
    response = failure(status, message or str(error))
    if isinstance(error, BusyError):
        response["Retry-After"] = max(math.ceil(error.seconds), 1)
    return response


def _problem(found: dict[str, Any]) -> str:
    place, *path = found["loc"]
    field = ".".join(map(str, path[1:] if place == "body" else path)) or place
    return f"{field}: {found['msg'].removeprefix('Value error, ')}."
