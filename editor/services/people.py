"""Invitations, memberships, deactivation, and a person's own settings."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from editor import permissions
from editor.errors import RefusedError
from editor.models import Invitation, Membership, Project, Role, User

INVITATION_LIFE = timedelta(days=7)


def invite(user: User, project: Project | None, role: str = "") -> str:
    """Make an invitation to a project or, with none, to be an admin. Returns the link's path."""
    _require_inviter(user, project)
    return _new_link(user, project, role)


@transaction.atomic
def first_admin_link() -> str | None:
    """The path that creates the first admin, while there is none. Earlier such links end."""
    Invitation.objects.filter(invited_by=None).delete()
    if User.objects.filter(is_admin=True, is_active=True).exists():
        return None
    return _new_link(None, None, "")


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("invited_by")


def find_invitation(token: str) -> Invitation | None:
    return open_invitations().filter(token_hash=_hash(token)).first()


def withdraw(user: User, invitation: Invitation) -> None:
    _require_inviter(user, invitation.project)
    invitation.delete()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Use an invitation up for this person, who may be new. It never lowers their role."""
    used, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not used:
        raise RefusedError("Someone has just used this link. Ask for a new one.")
    if not user.pk:
        user.save()
    if invitation.project:
        member = {"project": invitation.project, "user": user}
        Membership.objects.get_or_create(**member, defaults={"role": invitation.role})
        lower = Role.values[: Role.values.index(invitation.role)]
        Membership.objects.filter(**member, role__in=lower).update(role=invitation.role)
    else:
        user.is_admin = True
        user.save(update_fields=["is_admin"])


@transaction.atomic
def remove_member(user: User, membership: Membership) -> None:
    """End a membership, and with it the links that this member handed out."""
    permissions.require_manager(user, membership.project)
    if membership.user == user:
        raise RefusedError("You cannot remove yourself. Ask another manager or an admin.")
    membership.project.invitations.filter(invited_by=membership.user).delete()
    membership.delete()


@transaction.atomic
def deactivate(admin: User, person: User) -> None:
    """End every way in that a person has or has handed out. Their edits and roles stay."""
    permissions.require_admin(admin)
    if person == admin:
        raise RefusedError("You cannot deactivate yourself. Ask another admin.")
    person.is_active = False
    person.save(update_fields=["is_active"])
    person.end_logins()  # and with them the reset links made for or by this person
    person.tokens.all().delete()
    Invitation.objects.filter(invited_by=person).delete()


def reactivate(admin: User, person: User) -> None:
    permissions.require_admin(admin)
    person.is_active = True
    person.save(update_fields=["is_active"])


def set_marks(user: User, marks: str) -> None:
    user.marks = marks
    user.save(update_fields=["marks"])


def _require_inviter(user: User, project: Project | None) -> None:
    if project:
        permissions.require_manager(user, project)
    else:
        permissions.require_admin(user)


def _new_link(user: User | None, project: Project | None, role: str) -> str:
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        token_hash=_hash(token),
        project=project,
        role=role,
        invited_by=user,
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    return reverse("join", args=[token])


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
