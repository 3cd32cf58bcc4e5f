"""What the views share: a signed-in request, and turning refusals into messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from editor import permissions
from editor.errors import RefusedError
from editor.formats import FormatError
from editor.models import Segment, User


class Request(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: User


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Tell the user on the next page why something could not be done."""
    try:
        yield
    except (FormatError, RefusedError) as refusal:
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
