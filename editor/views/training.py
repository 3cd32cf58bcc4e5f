"""The admin's pages for one client and language pair: its models, and its data."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from editor import languages, permissions
from editor.forms.training import CorpusForm, PastWorkForm, PlanForm, ScopeForm, VersionForm
from editor.models import Client, Corpus, Label, LabelUpload
from editor.scope import Scope
from editor.services import (
    candidates,
    corpora,
    hints,
    label_browser,
    labels,
    plans,
    trust,
    versions,
)
from editor.views.requests import Request, cleaned, refusals_shown
from scoring import pipelines


def scope_of(request: Request, client: int, source: str, target: str) -> Scope:
    permissions.require_admin(request.user)
    if not {source, target} <= languages.names().keys():
        raise Http404
    return Scope(get_object_or_404(Client, pk=client).pk, source, target)


def overview(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    form = ScopeForm(request.POST or None)
    if form.is_valid():
        return redirect("training_data", form.cleaned_data["client"].pk, *form.pair)
    context = {"scopes": label_browser.by_scope(), "form": form}
    return render(request, "training/overview.html", context)


def models(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    plan, listed = plans.of(scope), list(versions.of(scope).select_related("replaced"))
    return _page(
        request,
        scope,
        "models",
        versions=listed,
        trust=trust.trust(scope),
        hints=hints.count(scope),
        plan=plan,
        new_labels=candidates.new_labels(scope),
        form=PlanForm(plan),
        pipelines=pipelines.installed(),
        unparsed=[
            languages.name(c)
            for c in scope.pair
            if not pipelines.for_language(languages.primary(c))
        ],
        version_form=VersionForm(),
        busy=any(version.pending for version in listed),
    )


@require_POST
def plan(request: Request, client: int, source: str, target: str) -> HttpResponse:
    """Both buttons save the plan, so that a run has the settings that were on the screen."""
    scope = scope_of(request, client, source, target)
    with refusals_shown(request):
        plans.configure(request.user, scope, **cleaned(PlanForm(plans.of(scope), request.POST)))
        if "start" in request.POST:
            return redirect("version", candidates.retrain(request.user, scope).pk)
        messages.success(request, "Settings saved.")
    return redirect("learning", *scope)


def data(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    own = Label.objects.filter(**scope.fields)
    uploads, texts = list(LabelUpload.objects.filter(**scope.fields)), list(corpora.of(scope))
    counts = label_browser.counts(own)
    return _page(
        request,
        scope,
        "data",
        counts=counts,
        histogram=label_browser.histogram(own),
        uploads=uploads,
        corpora=texts,
        past_work_form=PastWorkForm(),
        corpus_form=CorpusForm(),
        busy=counts["unmeasured"] or any(job.pending for job in (*uploads, *texts)),
    )


@require_POST
def upload_labels(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    with refusals_shown(request):
        labels.upload(request.user, scope, **cleaned(PastWorkForm(request.POST, request.FILES)))
    return redirect("training_data", *scope)


@require_POST
def remove_labels(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    past_work = get_object_or_404(LabelUpload, pk=pk)
    with refusals_shown(request):
        labels.remove_upload(request.user, past_work)
        messages.success(request, f"{past_work} and its labels were removed.")
    return redirect("training_data", *past_work.scope)


@require_POST
def upload_corpus(request: Request, client: int, source: str, target: str) -> HttpResponse:
    scope = scope_of(request, client, source, target)
    with refusals_shown(request):
        given = cleaned(CorpusForm(request.POST, request.FILES))
        corpora.upload(request.user, scope, given["corpus"], given["sides"])
    return redirect("training_data", *scope)


@require_POST
def remove_corpus(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    corpus = get_object_or_404(Corpus, pk=pk)
    with refusals_shown(request):
        corpora.remove(request.user, corpus)
        messages.success(request, f"{corpus} was removed.")
    return redirect("training_data", *corpus.scope)


def _page(request: Request, scope: Scope, name: str, **context: object) -> HttpResponse:
    frame = {
        "scope": scope,
        "client": Client.objects.get(pk=scope.client_id),
        "fewest": candidates.FEWEST_LABELS,
    }
    return render(request, f"training/{name}.html", frame | context)
