"""The API's routes, its OpenAPI schema and the page that shows it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger

from editor.api import calls, documents, estimates, projects, segments, training

View = Callable[..., HttpResponseBase]

api = NinjaAPI(
    title="Emendo",
    version="1",
    description="Make a token under API in Emendo's top bar. It has all of your rights.",
    auth=calls.Bearer(),
    docs=Swagger({"validatorUrl": None}),
    urls_namespace="api",
)
api.add_decorator(calls.refusing_unknown_options)
for _part in (estimates, projects, documents, segments, training):
    api.add_router("", _part.router)
for _kind in calls.FAULTS:
    api.add_exception_handler(_kind, calls.explain)  # type: ignore[arg-type]


def _for_programs(view: View) -> View:
    """A token takes the place of signing in, and a wrong method gets the usual error."""

    @wraps(view)
    def answer(request: HttpRequest, **where: Any) -> HttpResponseBase:
        response = view(request, **where)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        refusal = calls.failure(response.status_code, f"Use {response['Allow']} here.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return login_not_required(csrf_exempt(answer))


def _unknown(request: HttpRequest) -> HttpResponseBase:
    return calls.failure(HTTPStatus.NOT_FOUND, "There is no such call. /api/v1/docs lists them.")


_routes, app_name, _ = api.urls
urlpatterns = [*_routes, re_path("", _unknown)]
for _route in urlpatterns:
    _route.callback = _for_programs(_route.callback)  # type: ignore[arg-type]
