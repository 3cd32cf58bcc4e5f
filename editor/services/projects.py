"""Starting a project, and changing its settings."""

from django.db import transaction

from editor import permissions
from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Client, Project, Role, Status, User
from editor.services import clock, lanes, trust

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
    return project


@transaction.atomic
def configure(
    user: User, project: Project, name: str, audit_percent: int, hide_drafts: bool
) -> None:
    permissions.require_manager(user, project)
    if hide_drafts != project.hide_drafts:
        if hide_drafts and not trust.trust(project.scope).calibrated:
            raise RefusedError("Drafts can be hidden only once the scores are calibrated.")
        for document in project.documents.filter(status=Status.DONE):
            document.segments.filter(lanes.HIDEABLE).update(clock=clock.tick(document.pk))
    project.name, project.audit_percent, project.hide_drafts = name, audit_percent, hide_drafts
    project.save(update_fields=["name", "audit_percent", "hide_drafts"])
