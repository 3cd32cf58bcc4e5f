"""The editor's page, and the JSON that its script exchanges with the server."""

from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from editor import languages, permissions
from editor.errors import RefusedError
from editor.forms import EditForm
from editor.models import Segment
from editor.services import editing, grid, trust
from editor.views.requests import Request, cleaned

_FIRST_ROWS = 40


@ensure_csrf_cookie
def page(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    project = document.project
    opening = {
        "url": request.path,
        # The time tells apart documents of different installations at one address.
        "storageKey": f"emendo:{request.user.pk}:{pk}:{document.created_at.timestamp()}",
        "thresholds": grid.thresholds(document),
        **{
            side: {"lang": code, "dir": languages.direction(code)}
            for side, code in project.scope.pair._asdict().items()
        },
        "rows": grid.rows(document, range(_FIRST_ROWS)),
    }
    context = {
        "document": document,
        "project": project,
        "opening": opening,
        "trust": trust.trust(project.scope),
    }
    return render(request, "editor.html", context)


@require_GET
def outline(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    (since,) = _numbers(request, "since")[:1] or [-1]
    context = {"trust": trust.trust(document.project.scope), "brief": True}
    notice = render_to_string("parts/trust.html", context)
    return JsonResponse(grid.outline(document, since) | {"notice": notice})


@require_GET
def rows(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    return JsonResponse({"rows": grid.rows(document, _numbers(request, "at"))})


@require_POST
def save(request: Request, pk: int, position: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    try:
        edit = editing.Edit(**cleaned(EditForm(request.POST)))
        revision = editing.save(request.user, document, position, edit)
    except Segment.DoesNotExist:
        raise Http404 from None
    except RefusedError as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    except editing.ConflictError as conflict:
        (row,) = grid.rows(document, [position])
        return JsonResponse({"row": row, "author": str(conflict)}, status=HTTPStatus.CONFLICT)
    return JsonResponse({"row": grid.rows(document, [position])[0], "revision": revision})


def _numbers(request: Request, name: str) -> list[int]:
    try:
        return [int(value[:15]) for value in request.GET.getlist(name)]
    except ValueError:
        raise BadRequest(f"{name} must be a whole number.") from None
