"""What the views share: a signed-in request, a project's frame, and refusals as messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from editor import permissions
from editor.errors import RefusedError
from editor.formats import FormatError
from editor.models import Project, Segment, User
from editor.services import approvals

_TABS = {"project": "Documents", "glossary": "Glossary"}
_MANAGERS_TABS = {
    "project": "Documents",
    "lanes": "Lanes",
    "approval": "Approval",
    "quote": "Quote",
    "report": "Report",
    "glossary": "Glossary",
    "memory": "Memory",
    "project_engines": "Engines",
    "project_settings": "Settings",
}


class Request(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: User


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Tell the user on the next page why something could not be done."""
    try:
        yield
    except (FormatError, RefusedError) as refusal:
        vars(request)["refused"] = True  # for the log of deeds
        messages.error(request, str(refusal))


def for_the_editor(
    view: Callable[..., dict[str, Any] | HttpResponse],
) -> Callable[..., HttpResponse]:
    """A view of one document for the editor's script. It answers in JSON, a refusal too."""

    @wraps(view)
    def answer(request: Request, pk: int, **where: int) -> HttpResponse:
        try:
            found = view(request, permissions.get_document(request.user, pk), **where)
        except Segment.DoesNotExist:
            raise Http404 from None
        except RefusedError as refusal:
            return JsonResponse({"refusal": str(refusal)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
        return JsonResponse(found) if isinstance(found, dict) else found

    return answer


def project_page(request: Request, project: Project, name: str, **context: object) -> HttpResponse:
    """One of a project's pages, in the frame that they share."""
    manages = permissions.manages(request.user, project)
    frame = {
        "project": project,
        "manages": manages,
        "tabs": _MANAGERS_TABS if manages else _TABS,
        "halted": approvals.halted([project]) if manages else [],
    }
    return render(request, f"projects/{name}.html", frame | context)


def cleaned(form: Form) -> dict[str, Any]:
    """The values of a form that is not shown again. Its errors become a refusal."""
    if not form.is_valid():
        problems = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise RefusedError(" ".join(problems))
    return form.cleaned_data


def absolute(request: HttpRequest, path: str) -> str:
    """A link that other people can follow."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )
