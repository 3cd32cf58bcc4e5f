"""MT engines: an admin sets them up, and a manager chooses a project's."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.engines import KINDS
from editor.errors import RefusedError
from editor.forms.engines import EngineChoiceForm, EngineForm
from editor.models import Engine
from editor.services import engine_results, engine_setup
from editor.views.requests import Request, cleaned, project_page, refusals_shown

_HELP: dict[str, dict[str, str]] = {
    "chat": {
        "address": "Such as http://localhost:11434/v1",
        "model": "As the server names it.",
        "key": "If it needs one.",
    },
    "deepl": {"address": "Leave it empty for DeepL's own.", "key": ""},
    "libretranslate": {"address": "Such as http://localhost:5000", "key": "If it needs one."},
    "apertium": {},
}


@require_GET
def overview(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    return render(request, "engines/overview.html", {"engines": _listed(), "kinds": KINDS})


@sensitive_post_parameters("key")
def edit(request: Request, pk: int | None = None, kind: str = "") -> HttpResponse:
    permissions.require_admin(request.user)
    engine = get_object_or_404(Engine, pk=pk) if pk else Engine(kind=kind)
    if engine.kind not in KINDS:
        raise Http404
    initial = vars(engine) if pk else {"name": KINDS[kind].title}
    form = EngineForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            engine_setup.save(request.user, engine, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{engine} is saved. Managers can choose it for a project.")
            return redirect("engines")
    for name in ("address", "model", "key"):
        if name in _HELP[engine.kind]:
            form.fields[name].help_text = _HELP[engine.kind][name]
        else:
            del form.fields[name]
    context = {"form": form, "engine": engine, "kind": KINDS[engine.kind]}
    return render(request, "engines/edit.html", context)


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    engine_setup.remove(request.user, engine := get_object_or_404(Engine, pk=pk))
    messages.success(request, f"{engine} was removed. Its drafts stay.")
    return redirect("engines")


def of_project(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    if request.method == "POST":
        with refusals_shown(request):
            engine_setup.choose(request.user, project, **cleaned(EngineChoiceForm(request.POST)))
            messages.success(request, "Engines saved.")
        return redirect("project_engines", pk)
    context = {
        "engines": _listed(),
        "chosen": list(project.engines.all()),
        "results": engine_results.of(project),
    }
    return project_page(request, project, "engines", **context)


def _listed() -> list[tuple[Engine, str, str]]:
    return [(e, KINDS[e.kind].title, engine_setup.destination(e)) for e in Engine.objects.all()]
