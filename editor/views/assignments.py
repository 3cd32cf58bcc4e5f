"""Handing out work, and taking it back."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from editor import permissions
from editor.forms.managing import AssignmentForm
from editor.models import Assignment
from editor.services import assignments
from editor.views.requests import Request, cleaned, refusals_shown


@require_POST
def assign(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        assignments.assign(request.user, **cleaned(AssignmentForm(project, request.POST)))
    return redirect("project", pk)


@require_POST
def remove(request: Request, pk: int, assignment: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    found = get_object_or_404(Assignment, pk=assignment, document__project=project)
    with refusals_shown(request):
        assignments.remove(request.user, found)
    return redirect("project", pk)
