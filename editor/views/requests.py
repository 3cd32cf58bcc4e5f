"""What the views share: a signed-in request, and turning refusals into messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest

from editor.errors import RefusedError
from editor.formats import FormatError
from editor.models import User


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
