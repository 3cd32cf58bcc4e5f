"""Joining by invitation, and managing who has access."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from editor import permissions
from editor.forms.pages import AccountForm, InvitationForm
from editor.models import Project, User
from editor.services import people
from editor.views.requests import Request, absolute, cleaned, refusals_shown


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    template_name = "people/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password has been changed."


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = people.find_invitation(token)
    if not invitation:
        return render(request, "people/link_ended.html", status=404)
    known = request.user if isinstance(request.user, User) else None
    form = AccountForm(request.POST or None)
    if request.method == "POST" and (known or form.is_valid()):
        with refusals_shown(request):
            user = known or form.save(commit=False)
            people.accept(invitation, user)
            login(request, user)
        return _page_of(invitation.project, otherwise="home")
    return render(request, "people/join.html", {"invitation": invitation, "form": form})


def everyone(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    context = {
        "users": User.objects.prefetch_related("memberships__project"),
        "invitations": people.open_invitations().filter(project=None),
    }
    return render(request, "people/everyone.html", context)


@require_POST
def invite(request: Request, pk: int | None = None) -> HttpResponse:
    project = None if pk is None else permissions.get_project(request.user, pk)
    with refusals_shown(request):
        role = cleaned(InvitationForm(request.POST))["role"] if project else ""
        link = absolute(request, people.invite(request.user, project, role))
        messages.success(request, link, extra_tags="link")
    return _page_of(project)


@require_POST
def withdraw(request: Request, pk: int) -> HttpResponse:
    invitation = get_object_or_404(permissions.invitations_of(request.user), pk=pk)
    people.withdraw(request.user, invitation)
    messages.success(request, "That link no longer works.")
    return _page_of(invitation.project)


@require_POST
def remove_member(request: Request, pk: int, member: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    membership = get_object_or_404(project.memberships, pk=member)
    with refusals_shown(request):
        people.remove_member(request.user, membership)
        messages.success(request, f"{membership.user} has left the project. Their edits stay.")
    return _page_of(project)


def _page_of(project: Project | None, otherwise: str = "people") -> HttpResponse:
    return redirect("project", project.pk) if project else redirect(otherwise)
