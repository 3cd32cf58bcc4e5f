"""The list of projects, one project's documents and people, and its settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from editor import permissions
from editor.errors import RefusedError
from editor.forms.files import UploadForm
from editor.forms.managing import AssignmentForm
from editor.forms.pages import DeletionForm, InvitationForm, ProjectForm, SettingsForm
from editor.models import Standing, Status
from editor.services import (
    approvals,
    assignments,
    deletion,
    documents,
    exporting,
    people,
    progress,
    projects,
    sample,
    trust,
)
from editor.services.progress import Progress
from editor.views.requests import Request, cleaned, project_page, refusals_shown


def home(request: Request) -> HttpResponse:
    visible = permissions.projects_of(request.user)
    current = visible.filter(standing=Standing.OPEN)
    done = progress.by_project(current)
    context = {
        "projects": [(project, done.get(project.pk, Progress())) for project in current],
        "archived": visible.filter(standing=Standing.ARCHIVED),
        "work": assignments.of(request.user),
        "halted": approvals.halted(permissions.projects_managed_by(request.user)),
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
    done = progress.by_document(project)
    manages = permissions.manages(request.user, project)
    shown = project.documents.all() if manages else project.documents.exclude(status=Status.FAILED)
    found = list(shown.select_related("translation"))
    counted = ((each, done.get(each.pk, Progress())) for each in found)
    listed = [(each, counts, exporting.warning(each, counts)) for each, counts in counted]
    jobs = [*found, *(each.translation for each in found if hasattr(each, "translation"))]
    total, trusted = progress.total(done.values()), trust.trust(project.scope)
    context = {
        "documents": listed,
        "total": total,
        "trust": trusted,
        "work": assignments.in_project(project),
        "busy": total.waiting or trusted.setup or any(job.pending for job in jobs),
    }
    if manages:
        context |= {
            "worked_on": documents.worked_on(project),
            "failed_tables": [each for each in found if each.error and documents.has_columns(each)],
            "upload_form": UploadForm(),
            "assignment_form": AssignmentForm(project),
            "invitation_form": InvitationForm(),
            "members": project.memberships.select_related("user").order_by("role", "user"),
            "invitations": people.open_invitations().filter(project=project),
        }
    return project_page(request, project, "project", **context)


def settings(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    if request.method != "POST":
        form, deletion_form = SettingsForm(initial=vars(project)), DeletionForm(auto_id="delete_%s")
        return project_page(request, project, "settings", form=form, deletion_form=deletion_form)
    with refusals_shown(request):
        projects.configure(request.user, project, **cleaned(SettingsForm(request.POST)))
        messages.success(request, "Settings saved.")
    return redirect("project_settings", pk)


@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    projects.archive(request.user, permissions.get_project(request.user, pk))
    return redirect("project", pk)


@require_POST
def bring_back(request: Request, pk: int) -> HttpResponse:
    projects.bring_back(request.user, permissions.get_project(request.user, pk))
    return redirect("project", pk)


@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        deletion.delete(request.user, project, **cleaned(DeletionForm(request.POST)))
        messages.success(request, f"{project} was deleted.")
        return redirect("home")
    return redirect("project_settings", pk)
