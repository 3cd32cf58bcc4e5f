"""The admin's pages: labels, retraining and promotion."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from editor import languages, permissions
from editor.forms.pages import PastWorkForm, RetrainForm, UploadForm
from editor.models import Client, Job, LabelUpload, ModelVersion
from editor.scope import Scope
from editor.services import comparison, label_counts, labels, trust, versions
from editor.views.requests import Request, cleaned, refusals_shown


def overview(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    form = PastWorkForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        scope = Scope(form.cleaned_data["client"].pk, *form.pair)
        with refusals_shown(request):
            labels.upload(request.user, scope, form.cleaned_data["file"])
        return redirect("learning", *scope)
    context = {"scopes": label_counts.by_scope(), "form": form}
    return render(request, "training/overview.html", context)


def learning(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = _scope(request, client, source, target)
    counts = label_counts.of(scope)
    uploads = list(LabelUpload.objects.filter(**scope.fields))
    all_versions = list(versions.of(scope))
    jobs: list[Job] = [*uploads, *all_versions]
    context = {
        "client": Client.objects.get(pk=client),
        "scope": scope,
        "counts": counts,
        "histogram": label_counts.histogram(scope),
        "newest": label_counts.newest(scope),
        "fewest": versions.FEWEST_LABELS,
        "uploads": uploads,
        "versions": all_versions,
        "trust": trust.trust(scope),
        "retrain_form": RetrainForm(),
        "upload_form": UploadForm(),
        "busy": counts["unmeasured"] or any(job.pending for job in jobs),
    }
    return render(request, "training/learning.html", context)


@require_POST
def upload(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = _scope(request, client, source, target)
    with refusals_shown(request):
        labels.upload(request.user, scope, cleaned(UploadForm(request.POST, request.FILES))["file"])
    return redirect("learning", *scope)


@require_POST
def remove_upload(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    past_work = get_object_or_404(LabelUpload, pk=pk)
    with refusals_shown(request):
        labels.remove_upload(request.user, past_work)
        messages.success(request, f"{past_work} and its labels were removed.")
    return redirect("learning", *past_work.scope)


@require_POST
def retrain(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = _scope(request, client, source, target)
    with refusals_shown(request):
        recipe = cleaned(RetrainForm(request.POST))["recipe"]
        return redirect("version", versions.retrain(request.user, scope, recipe).pk)
    return redirect("learning", *scope)


def version(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    found = get_object_or_404(ModelVersion.objects.select_related("client"), pk=pk)
    context = {
        "version": found,
        "scope": found.scope,
        "comparison": found.comparison and comparison.explain(found.comparison),
        "trust": trust.trust(found.scope),
    }
    return render(request, "training/version.html", context)


@require_POST
def promote(
    request: Request, client: int, source: str, target: str, number: int | None = None
) -> HttpResponse:
    scope = _scope(request, client, source, target)
    chosen = None if number is None else get_object_or_404(versions.of(scope), number=number)
    with refusals_shown(request):
        versions.promote(request.user, scope, chosen)
        name = chosen or "The base model"
        messages.success(request, f"{name} is live. Open documents are being scored again.")
    return redirect("learning", *scope)


def _scope(request: Request, client: int, source: str, target: str) -> Scope:
    permissions.require_admin(request.user)
    if not {source, target} <= languages.names().keys():
        raise Http404
    return Scope(get_object_or_404(Client, pk=client).pk, source, target)
