"""Who may see and do what. What a person may not see is a 404, as if it did not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from editor.errors import RefusedError
from editor.models import Client, Document, Invitation, Project, Role, Standing, Status, User


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.exclude(standing=Standing.DELETED).select_related("client")
    return projects if user.is_admin else projects.filter(memberships__user=user)


def projects_managed_by(user: User) -> QuerySet[Project]:
    managed = user.memberships.filter(role=Role.MANAGER).values("project")
    return projects_of(user) if user.is_admin else projects_of(user).filter(pk__in=managed)


def clients_managed_by(user: User) -> QuerySet[Client]:
    """The clients that a person may start a project for."""
    clients = Client.objects.filter(is_sample=False)
    if user.is_admin:
        return clients
    managed = user.memberships.filter(role=Role.MANAGER)
    return clients.filter(pk__in=managed.values("project__client"))


def invitations_of(user: User) -> QuerySet[Invitation]:
    invitations = Invitation.objects.all()
    return invitations if user.is_admin else invitations.filter(project__in=projects_of(user))


def manages(user: User, project: Project) -> bool:
    return user.is_admin or user.memberships.filter(project=project, role=Role.MANAGER).exists()


def reviews(user: User, project: Project) -> bool:
    roles = (Role.REVIEWER, Role.MANAGER)
    return user.is_admin or user.memberships.filter(project=project, role__in=roles).exists()


def may_start_projects(user: User) -> bool:
    return user.is_admin or user.memberships.filter(role=Role.MANAGER).exists()


def get_project(user: User, pk: int) -> Project:
    return get_object_or_404(projects_of(user), pk=pk)


def get_managed_project(user: User, pk: int) -> Project:
    require_manager(user, project := get_project(user, pk))
    return project


def get_document(user: User, pk: int, *, imported: bool = True) -> Document:
    member = {} if user.is_admin else {"project__memberships__user": user.pk}
    document = get_object_or_404(Document.objects.select_related("project"), pk=pk, **member)
    unready = imported and document.status not in (Status.DONE, Status.REPLACED)
    if unready or document.project.standing == Standing.DELETED:
        raise Http404
    return document


def require_manager(user: User, project: Project) -> None:
    if not manages(user, project):
        raise PermissionDenied("Only this project's managers can do that.")


def require_open(project: Project) -> None:
    if project.archived:
        raise RefusedError("This project is archived. A manager can bring it back in its settings.")


def require_starter(user: User) -> None:
    if not may_start_projects(user):
        raise PermissionDenied("Only managers and admins can start a project.")


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Http404
