"""Joining by invitation, and managing who has access."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from editor import permissions
from editor.forms.pages import AccountForm, InvitationForm
from editor.models import Project, User
from editor.services import passwords, people
from editor.views.requests import Request, absolute, cleaned, refusals_shown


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
    context = {"invitation": invitation, "form": form, "token": token, "oidc": bool(settings.OIDC)}
    return render(request, "people/join.html", context)


def everyone(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    context = {
        "users": User.objects.prefetch_related("memberships__project"),
        "invitations": people.open_invitations().filter(project=None),
        "reset": request.session.pop("reset_link", None),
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


@require_POST
def make_reset_link(request: Request, pk: int) -> HttpResponse:
    person = _get_person(request, pk)
    with refusals_shown(request):
        link = absolute(request, passwords.reset_link(request.user, person))
        update_session_auth_hash(request, person)  # an admin's own link spares this login
        request.session["reset_link"] = {"name": person.username, "link": link}
    return redirect("people")


@require_POST
def deactivate(request: Request, pk: int) -> HttpResponse:
    person = _get_person(request, pk)
    with refusals_shown(request):
        people.deactivate(request.user, person)
        messages.success(request, f"{person} can no longer sign in. Their edits stay.")
    return redirect("people")


@require_POST
def reactivate(request: Request, pk: int) -> HttpResponse:
    person = _get_person(request, pk)
    people.reactivate(request.user, person)
    messages.success(request, f"{person} can sign in again.")
    return redirect("people")


def _get_person(request: Request, pk: int) -> User:
    permissions.require_admin(request.user)
    return request.user if pk == request.user.pk else get_object_or_404(User, pk=pk)


def _page_of(project: Project | None, otherwise: str = "people") -> HttpResponse:
    return redirect("project", project.pk) if project else redirect(otherwise)
