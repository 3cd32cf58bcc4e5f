"""Deleting a project. It is gone at once; a worker then removes its rows and files."""

from django.db import transaction
from django.db.models import QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.models import Label, MemoryEntry, Project, Segment, Standing, User
from editor.queue import enqueue
from editor.services import clients, documents, evidence, plans, versions
from editor.texts import folded

_BATCH = 1000


@transaction.atomic
def delete(user: User, project: Project, name: str, forget: bool) -> None:
    """Its client keeps its memory entries and labels, unless `forget` is set."""
    permissions.require_manager(user, project)
    if folded(name) != folded(project.name):
        raise RefusedError(f"Nothing was deleted. To delete it, type its name: {project}")
    if any(document.pending for document in project.documents.all()):
        raise RefusedError("A document is still being imported. Try again when that is done.")
    labels = Label.objects.filter(segment__document__project=project)
    entries = MemoryEntry.objects.filter(segment__document__project=project)
    if forget:
        labels.delete()
        project.sent_labels.all().delete()
        entries.delete()
        plans.learn_again(project.scope)
    else:
        # Their chances go with the segments, so only an even sample can stay evidence.
        starts = evidence.counts_from(labels, versions.scores(project.scope))
        labels.filter(pk__in=[pk for pk, start in starts.items() if start]).update(blind=False)
        labels.update(segment=None)
        entries.update(segment=None)
    project.standing = Standing.DELETED
    project.save(update_fields=["standing"])
    project.invitations.all().delete()
    project.memberships.all().delete()
    enqueue("purge")


def unfinished() -> QuerySet[Project]:
    return Project.objects.filter(standing=Standing.DELETED)


@transaction.atomic
def purge() -> None:
    """Remove one batch, and come back for more."""
    if not (project := unfinished().first()):
        if client := clients.unfinished().first():
            clients.purge(client)
            enqueue("purge")
        return
    batch = Segment.objects.filter(document__project=project).values("pk")[:_BATCH]
    removed, _ = Segment.objects.filter(pk__in=batch).delete()
    if not removed:
        for document in project.documents.all():
            documents.delete(document)
        project.delete()
    enqueue("purge")
