"""The page on which a manager sets the lanes."""

import json

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.forms.managing import WAYS, LanesForm, PromiseForm, ThresholdForm
from editor.models import Lane, Promise
from editor.services import consequences, pace, quotes, thresholds, trust, workload
from editor.views.requests import Request, cleaned, project_page, refusals_shown


@require_GET
def page(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    promise = Promise.objects.filter(project=project).first()
    unsettled, found = quotes.unsettled(project), consequences.of(project)
    terms = {"one_in": thresholds.USUAL_ONE_IN, "light_edit": thresholds.USUAL_LIGHT_EDIT}
    return project_page(
        request,
        project,
        "lanes",
        consequences=json.dumps(found, separators=(",", ":")),
        ways=WAYS,
        way="promise" if promise else "confidence",
        promise_form=PromiseForm(initial=vars(promise) if promise else terms),
        lanes=list(Lane),
        trust=trust.trust(project.scope),
        pace=pace.of(project.scope),
        priced=workload.priced(project),
        busy=unsettled or found["unsettled"],
    )


@require_GET
def either_side(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    form = ThresholdForm({"ready_from": project.ready_from} | request.GET.dict())
    if not form.is_valid():
        raise BadRequest("ready_from must be a whole number from 0 to 100.")
    below, above = consequences.either_side(project, **form.cleaned_data)
    context = {"project": project, "below": below, "above": above}
    return render(request, "projects/either_side.html", context)


@require_POST
def save(request: Request, pk: int) -> HttpResponse:
    user, project = request.user, permissions.get_managed_project(request.user, pk)
    was_approving = project.auto_approve
    with refusals_shown(request):
        if request.POST.get("way") == "promise":
            moved = thresholds.set_by_promise(user, project, **cleaned(PromiseForm(request.POST)))
        else:
            moved = thresholds.set_directly(user, project, **cleaned(LanesForm(request.POST)))
        messages.success(request, f"Lanes saved. {moved:,} segment{pluralize(moved)} moved.")
        if was_approving and not project.auto_approve:
            messages.success(request, "Auto-approval is off until you have seen this preview.")
            return redirect("approval", pk)
    return redirect("lanes", pk)


@require_POST
def hide_drafts(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    with refusals_shown(request):
        thresholds.hide_drafts(request.user, project, "hidden" in request.POST)
    return redirect("lanes", pk)
