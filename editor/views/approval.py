"""Auto-approval: its preview, its audits and its log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.forms.managing import UndoApprovalsForm
from editor.models import Promise
from editor.services import approvals, audits, consequences, thresholds, trust
from editor.views.requests import Request, cleaned, project_page, refusals_shown

_ENTRIES_A_PAGE = 30


@require_GET
def page(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    busy = approvals.due(project).exists()
    promise = Promise.objects.filter(project=project).first()
    light_edit = promise.light_edit if promise else thresholds.USUAL_LIGHT_EDIT
    context: dict[str, object] = {}
    if not project.auto_approve:
        preview = approvals.preview(project)
        misses = consequences.expected_misses(
            project, light_edit, preview.segments - preview.audits
        )
        context = {"preview": preview, "misses": misses, "trust": trust.trust(project.scope)}
    log = Paginator(project.log.select_related("author"), _ENTRIES_A_PAGE)
    return project_page(
        request,
        project,
        "approval",
        **context,
        promise=promise,
        light_edit=light_edit,
        obstacle=approvals.obstacle(project),
        approved=approvals.approved(project),
        audited=audits.measure(project, promise),
        log=log.get_page(request.GET.get("page")),
        busy=busy,
    )


@require_POST
def turn_on(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    with refusals_shown(request):
        approvals.turn_on(request.user, project, request.POST.get("previewed", ""))
    return redirect("approval", pk)


@require_POST
def turn_off(request: Request, pk: int) -> HttpResponse:
    with refusals_shown(request):
        approvals.turn_off(request.user, permissions.get_project(request.user, pk))
    return redirect("approval", pk)


@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        count = approvals.undo(request.user, project, **cleaned(UndoApprovalsForm(request.POST)))
        done = f"{count:,} approval{pluralize(count)} taken back. Auto-approval is off."
        messages.success(request, done)
    return redirect("approval", pk)
