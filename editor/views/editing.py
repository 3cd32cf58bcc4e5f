"""The editor's page, its rows, and changes to one segment."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from editor import checks, languages, permissions
from editor.forms.editing import CommentForm, DismissForm, EditForm, MarksForm, SeriousErrorForm
from editor.models import Document, Lane, Marks, Role, Task
from editor.services import assignments, checking, editing, grid, people, remarks, trust
from editor.services.scoring_queue import FIRST_SCREEN
from editor.views.requests import Request, cleaned, for_the_editor


@ensure_csrf_cookie
def page(request: Request, pk: int) -> HttpResponse:
    user, document = request.user, permissions.get_document(request.user, pk)
    project = document.project
    assigned = assignments.in_document(user, document, _numbers(request, "assignment"))
    start = assigned[0].first - 1 if assigned else 0
    is_reviewer = user.memberships.filter(project=project, role=Role.REVIEWER).exists()
    opening = {
        "url": request.path,
        # The time tells apart documents of different installations at one address.
        "storageKey": f"emendo:{user.pk}:{pk}:{document.created_at.timestamp()}",
        "thresholds": grid.thresholds(document),
        **{
            side: {"lang": code, "dir": languages.direction(code)}
            for side, code in project.scope.pair._asdict().items()
        },
        "rows": grid.rows(document, range(start, start + FIRST_SCREEN)),
        "assigned": [(each.first - 1, each.last - 1) for each in assigned],
        "archived": project.archived or document.replaced,
    }
    context = {
        "document": document,
        "project": project,
        "opening": opening,
        "trust": trust.trust(project.scope),
        "manages": permissions.manages(user, project),
        "reviews": permissions.reviews(user, project),
        "reviewing": assigned[0].task == Task.REVIEW if assigned else is_reviewer,
        "choices": {"lanes": list(Lane), "marks": list(Marks), "checks": checks.CHECKS},
    }
    return render(request, "editor/page.html", context)


@require_GET
@for_the_editor
def outline(request: Request, document: Document) -> dict[str, Any]:
    (since,) = _numbers(request, "since")[:1] or [-1]
    context = {"trust": trust.trust(document.project.scope), "brief": True}
    return grid.outline(document, since) | {"notice": render_to_string("parts/trust.html", context)}


@require_GET
@for_the_editor
def rows(request: Request, document: Document) -> dict[str, Any]:
    return {"rows": grid.rows(document, _numbers(request, "at"))}


@require_POST
@for_the_editor
def save(request: Request, document: Document, position: int) -> dict[str, Any] | HttpResponse:
    edit = editing.Edit(**cleaned(EditForm(request.POST)))
    try:
        revision, segment, copies = editing.save(request.user, document, position, edit)
    except editing.ConflictError as conflict:
        both = _row(document, position) | {"author": str(conflict)}
        return JsonResponse(both, status=HTTPStatus.CONFLICT)
    (row,) = grid.describe(document, [segment])
    return {"row": row, "revision": revision, "copies": copies and copies._asdict()}


@require_POST
@for_the_editor
def dismiss(request: Request, document: Document, position: int) -> dict[str, Any]:
    checking.dismiss(document, position, **cleaned(DismissForm(request.POST)))
    return _row(document, position)


@require_POST
@for_the_editor
def comment(request: Request, document: Document, position: int) -> dict[str, Any]:
    remarks.comment(request.user, document, position, **cleaned(CommentForm(request.POST)))
    return _row(document, position)


@require_POST
@for_the_editor
def serious_error(request: Request, document: Document, position: int) -> dict[str, Any]:
    remarks.flag_serious_error(document, position, **cleaned(SeriousErrorForm(request.POST)))
    return _row(document, position)


@require_POST
@for_the_editor
def set_marks(request: Request, document: Document) -> dict[str, Any]:
    people.set_marks(request.user, **cleaned(MarksForm(request.POST)))
    return {}


def _row(document: Document, position: int) -> dict[str, Any]:
    return {"row": grid.rows(document, [position])[0]}


def _numbers(request: Request, name: str) -> list[int]:
    try:
        return [int(value[:15]) for value in request.GET.getlist(name)]
    except ValueError:
        raise BadRequest(f"{name} must be a whole number.") from None
