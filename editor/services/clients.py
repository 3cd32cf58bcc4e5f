"""Deleting a client. It is gone at once; a worker then removes all its rows and files."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from editor import models, permissions
from editor.errors import RefusedError
from editor.models import Client, Document, ModelVersion, Project, Standing, User
from editor.models.job import PENDING
from editor.queue import enqueue
from editor.services import uploads, versions
from editor.texts import folded

_BATCH, _CHECKPOINT_MILLISECONDS = 1000, 2000
_MANY: tuple[Any, ...] = (models.Label, models.MemoryEntry, models.StoredReading, models.StoredHint)
_UPLOADS: tuple[Any, ...] = (models.LabelUpload, models.MemoryUpload, models.Corpus)


def pooled_versions(client: Client) -> QuerySet[ModelVersion]:
    """Other clients' versions that learnt from this one's labels, and so hold its phrases."""
    return ModelVersion.objects.filter(pooled=client).exclude(folder="").select_related("client")


@transaction.atomic
def delete(user: User, client: Client, name: str) -> None:
    permissions.require_admin(user)
    if folded(name) != folded(client.name):
        raise RefusedError(f"Nothing was deleted. To delete it, type its name: {client}")
    Client.objects.select_for_update(no_key=True).get(pk=client.pk)
    jobs = [
        Document.objects.filter(project__client=client),
        models.Translation.objects.filter(document__project__client=client),
        ModelVersion.objects.filter(Q(client=client) | Q(pooled=client)),
        *(kind.objects.filter(client=client) for kind in _UPLOADS),
    ]
    if any(found.filter(status__in=PENDING).exists() for found in jobs):
        raise RefusedError(
            "Its text is being imported or learnt from. Try again when that is done."
        )
    for version in pooled_versions(client):
        if version.live:
            versions.make_live(version.scope, None)
        versions.remove_files(version)
    models.TrainingPlan.pooled.through.objects.filter(client=client).delete()
    models.TrainingPlan.objects.filter(client=client).delete()
    for kind in (models.Invitation, models.Membership):
        kind.objects.filter(project__client=client).delete()
    Project.objects.filter(client=client).update(standing=Standing.DELETED)
    Client.objects.filter(pk=client.pk).update(deleted=True)
    enqueue("purge")


def unfinished() -> QuerySet[Client]:
    return Client.with_deleted.filter(deleted=True)


def purge(client: Client) -> None:
    """Remove one batch. Call it in a transaction, once its projects have gone."""
    for kind in _MANY:
        batch = kind.objects.filter(client=client).values("pk")[:_BATCH]
        if kind.objects.filter(pk__in=batch).delete()[0]:
            return
    for kind in (*_UPLOADS, ModelVersion, models.Adaptation):
        for owner in kind.objects.filter(client=client):
            uploads.remove_files(owner)
    client.delete()
    if connection.vendor == "sqlite":
        transaction.on_commit(_overwrite_old_pages, robust=True)


def _overwrite_old_pages() -> None:
    """Until a checkpoint, deleted text is still in SQLite's files.

    Saves wait while the checkpoint does, so it soon gives way to a long reader such as a backup.
    """
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_MILLISECONDS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
