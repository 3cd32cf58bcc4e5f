"""One model version: its report, and what an admin can do with it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.downloads import attachment
from editor.forms.training import VersionForm
from editor.models import ModelVersion
from editor.services import candidates, version_report, versions
from editor.views.requests import Request, cleaned, refusals_shown
from editor.views.training import scope_of

_ROWS_A_PAGE = 50


@require_GET
def page(request: Request, pk: int) -> HttpResponse:
    version = _version(request, pk)
    context = {
        "version": version,
        "scope": version.scope,
        "report": version_report.explain(version),
        "cleaning": version_report.cleaning(version),
        "live": versions.live(version.scope),
    }
    return render(request, "training/version.html", context)


@require_GET
def removed(request: Request, pk: int, step: str) -> HttpResponse:
    version = _version(request, pk)
    if step not in version.removed:
        raise Http404
    ids = Paginator(version.removed[step], _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "version": version,
        "step": version_report.CLEANING_STEPS[step],
        "page": ids,
        "labels": version_report.labels_of(list(ids)),
    }
    return render(request, "training/removed.html", context)


@require_POST
def upload(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    with refusals_shown(request):
        archive = cleaned(VersionForm(request.POST, request.FILES))["archive"]
        return redirect("version", candidates.upload(request.user, scope, archive).pk)
    return redirect("learning", *scope)


@require_GET
def download(request: Request, pk: int) -> FileResponse:
    if not (version := _version(request, pk)).usable:
        raise Http404
    title = f"{version.client} {version.scope.pair.code} {version}"
    return attachment(title, "zip", version.folder.open("rb"))


@require_POST
def promote(
    request: Request, client: int, source: str, target: str, number: int | None = None
) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    chosen = None if number is None else get_object_or_404(versions.of(scope), number=number)
    with refusals_shown(request):
        versions.promote(request.user, scope, chosen)
        _say_live(request, chosen)
    return redirect("learning", *scope)


@require_POST
def roll_back(request: Request, pk: int) -> HttpResponse:
    version = _version(request, pk)
    with refusals_shown(request):
        _say_live(request, versions.roll_back(request.user, version))
    return redirect("learning", *version.scope)


@require_POST
def cancel(request: Request, pk: int) -> HttpResponse:
    with refusals_shown(request):
        candidates.cancel(request.user, _version(request, pk))
    return redirect("version", pk)


@require_POST
def discard(request: Request, pk: int) -> HttpResponse:
    version = _version(request, pk)
    with refusals_shown(request):
        candidates.discard(request.user, version)
        messages.success(request, f"{version} was discarded.")
    return redirect("learning", *version.scope)


def _version(request: Request, pk: int) -> ModelVersion:
    permissions.require_admin(request.user)
    return get_object_or_404(ModelVersion.objects.select_related("client"), pk=pk)


def _say_live(request: Request, version: ModelVersion | None) -> None:
    name = version or "The base model"
    messages.success(request, f"{name} is live. Open documents are being scored again.")
