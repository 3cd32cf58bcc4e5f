"""Starting a project, changing its settings, and archiving it."""

from django.db import transaction
from django.db.models import Q

from editor import permissions
from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Client, Project, Role, Standing, User
from editor.queue import enqueue
from editor.services import scoring_queue

OWN_CLIENT = "Own work"


def client_named(user: User, name: str) -> Client:
    """The client of that name, made if it is new. No name means the person's own work."""
    name = " ".join(name.split()) or f"{OWN_CLIENT} ({user})"
    # Compared here, because SQLite ignores case only in ASCII.
    same = [client for client in Client.objects.all() if client.name.casefold() == name.casefold()]
    if not same:
        return Client.objects.create(name=name)
    if not permissions.clients_managed_by(user).contains(same[0]):
        raise RefusedError(f"You cannot add work for “{name}”. Use another name, or ask an admin.")
    return same[0]


@transaction.atomic
def create(user: User, name: str, client_name: str, pair: Pair) -> Project:
    permissions.require_starter(user)
    project = Project.objects.create(
        name=name,
        client=client_named(user, client_name),
        source_language=pair.source,
        target_language=pair.target,
    )
    project.memberships.create(user=user, role=Role.MANAGER)
    enqueue("score_labels")
    return project


def hold(project: Project) -> None:
    """Read an open project afresh, and keep others from changing it until the transaction ends."""
    project.refresh_from_db(from_queryset=Project.objects.select_for_update())
    permissions.require_open(project)


def switch_approval(user: User, project: Project, on: bool, remark: str = "") -> None:
    """Call it while holding the project. Only a change is logged."""
    if on != project.auto_approve:
        project.auto_approve = on
        project.save(update_fields=["auto_approve"])
        project.log.create(author=user, text=f"Auto-approval {'on' if on else 'off'}{remark}.")


@transaction.atomic
def configure(user: User, project: Project, name: str, audit_percent: int) -> None:
    permissions.require_manager(user, project)
    hold(project)
    if audit_percent != project.audit_percent:
        project.log.create(author=user, text=f"Audits set to {audit_percent}%.")
    project.name, project.audit_percent = name, audit_percent
    project.save(update_fields=["name", "audit_percent"])


@transaction.atomic
def archive(user: User, project: Project) -> None:
    """It can then be read and exported, but not changed."""
    permissions.require_manager(user, project)
    project.standing, project.auto_approve = Standing.ARCHIVED, False
    project.save(update_fields=["standing", "auto_approve"])
    project.log.create(author=user, text="Archived, with auto-approval off.")


@transaction.atomic
def bring_back(user: User, project: Project) -> None:
    permissions.require_manager(user, project)
    project.standing = Standing.OPEN
    project.save(update_fields=["standing"])
    project.log.create(author=user, text="Brought back from the archive.")
    scoring_queue.requeue(project.scope, Q(document__project=project))
