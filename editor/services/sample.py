"""The sample project: real segments to edit, and past post-edits to train on."""

from importlib.resources import files

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet

from editor import permissions
from editor.models import Client, Project, Role, Standing, User
from editor.services import documents, labels

DOCUMENT, PAST_WORK = "wikipedia.tsv", "past-post-edits.tsv"


def exists() -> bool:
    return _projects().exists()


@transaction.atomic
def create(user: User) -> Project:
    """It has a client of its own, so that nothing learnt from it reaches real work."""
    permissions.require_admin(user)
    client, _ = Client.objects.get_or_create(is_sample=True, defaults={"name": "Sample client"})
    project, new = _projects().get_or_create(
        client=client,
        source_language="ro",
        target_language="en",
        defaults={"name": "Sample project"},
    )
    if new:
        project.memberships.create(user=user, role=Role.MANAGER)
        documents.upload(user, project, _file(DOCUMENT))
        labels.upload(user, project.scope, _file(PAST_WORK))
    return project


def _projects() -> QuerySet[Project]:
    return Project.objects.filter(client__is_sample=True).exclude(standing=Standing.DELETED)


def _file(name: str) -> ContentFile[bytes]:
    return ContentFile((files("editor") / "sample" / name).read_bytes(), name)
