"""The list of projects, and one project's page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from editor import permissions
from editor.errors import RefusedError
from editor.forms.pages import InvitationForm, ProjectForm, SettingsForm, ThresholdsForm, UploadForm
from editor.models import Lane
from editor.services import documents, lanes, people, progress, projects, sample, trust
from editor.services.progress import Progress
from editor.views.requests import Request, cleaned, refusals_shown


def home(request: Request) -> HttpResponse:
    visible = permissions.projects_of(request.user)
    done = progress.by_project(visible)
    context = {
        "projects": [(project, done.get(project.pk, Progress())) for project in visible],
        "may_start": permissions.may_start_projects(request.user),
        "offer_sample": request.user.is_admin and not sample.exists(),
        "setup": trust.unfinished_setup(),
    }
    return render(request, "projects/home.html", context)


def new(request: Request) -> HttpResponse:
    permissions.require_starter(request.user)
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        name, client = form.cleaned_data["name"], form.cleaned_data["client"]
        try:
            return redirect("project", projects.create(request.user, name, client, form.pair).pk)
        except RefusedError as refusal:
            form.add_error("client", str(refusal))
    context = {"form": form, "clients": permissions.clients_managed_by(request.user)}
    return render(request, "projects/new.html", context)


@require_POST
def create_sample(request: Request) -> HttpResponse:
    return redirect("project", sample.create(request.user).pk)


def detail(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    manages = permissions.manages(request.user, project)
    done = progress.by_document(project)
    listed = [(each, done.get(each.pk, Progress())) for each in project.documents.all()]
    total, trusted = progress.total(done.values()), trust.trust(project.scope)
    context = {
        "project": project,
        "manages": manages,
        "documents": listed,
        "total": total,
        "trust": trusted,
        "busy": total.waiting or trusted.setup or any(each.pending for each, _ in listed),
    }
    if manages:
        context |= {
            "lanes": list(Lane),
            "spread": progress.spread(project),
            "worked_on": documents.worked_on(project),
            "settings_form": SettingsForm(initial=vars(project)),
            "upload_form": UploadForm(),
            "invitation_form": InvitationForm(),
            "members": project.memberships.select_related("user").order_by("role", "user"),
            "invitations": people.open_invitations().filter(project=project),
        }
    return render(request, "projects/project.html", context)


@require_POST
def set_thresholds(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    with refusals_shown(request):
        moved = lanes.set_thresholds(request.user, project, **cleaned(ThresholdsForm(request.POST)))
        messages.success(request, f"Lanes saved. {moved:,} segment{pluralize(moved)} moved.")
    return redirect("project", pk)


@require_POST
def configure(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    permissions.require_manager(request.user, project)
    with refusals_shown(request):
        projects.configure(request.user, project, **cleaned(SettingsForm(request.POST)))
        messages.success(request, "Settings saved.")
    return redirect("project", pk)
