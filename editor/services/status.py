"""How the installation is doing: its workers, what waits for them, and what has failed."""

import os
import socket
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from editor import models, permissions
from editor.errors import RefusedError
from editor.models import Document, Job, Label, ModelVersion, Status, User, Worker
from editor.models.job import PENDING
from editor.queue import SWEEP_SECONDS, enqueue
from editor.services import clients, deletion, jobs, scoring_queue

QUEUES = ("imports", "scoring", "training")
_SILENT_AFTER, _FORGOTTEN_AFTER = timedelta(seconds=3 * SWEEP_SECONDS), timedelta(hours=1)
_FAILURES_SHOWN = 50
KINDS = {name: kind for kind, name in jobs.KINDS.items() if name}


class Failure(NamedTuple):
    kind: str
    job: Job

    @property
    def project(self) -> models.Project | None:
        job = self.job.document if isinstance(self.job, models.Translation) else self.job
        return job.project if isinstance(job, Document) else None

    @property
    def client(self) -> models.Client | None:
        return getattr(self.project or self.job, "client", None)

    @property
    def deleted(self) -> bool:
        """Its rows are only waiting for a worker to remove them."""
        if self.project:
            return self.project.standing == models.Standing.DELETED
        return bool(self.client and self.client.deleted)


def report_worker(queues: list[str]) -> None:
    name, now = f"{socket.gethostname()}, process {os.getpid()}", timezone.now()
    Worker.objects.update_or_create(name=name, defaults={"queues": queues, "seen_at": now})
    Worker.objects.filter(seen_at__lt=now - _FORGOTTEN_AFTER).delete()


def workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - _SILENT_AFTER)


def unserved() -> list[str]:
    """The queues that no worker is taking work from."""
    served = {queue for worker in workers() for queue in worker.queues}
    return [queue for queue in QUEUES if queue not in served]


def backlog() -> dict[str, int]:
    pending = {
        name: kind.objects.filter(status__in=PENDING).count() for name, kind in KINDS.items()
    }
    return {
        "Segments to score": scoring_queue.waiting().count(),
        "Labels to measure": Label.objects.filter(hter=None).count(),
        "Files to read": sum(pending[n] for n in ("document", "past-work", "memory", "corpus")),
        "Documents to translate": pending["translation"],
        "Models to train": pending["training"],
        "Deletions to finish": deletion.unfinished().count() + clients.unfinished().count(),
    }


def failures() -> list[Failure]:
    """The newest first."""
    found = [
        Failure(name, job)
        for name, kind in KINDS.items()
        for job in kind.objects.filter(status=Status.FAILED).order_by("-pk")[:_FAILURES_SHOWN]
    ]
    found.sort(key=lambda each: each.job.created_at, reverse=True)
    return [each for each in found[:_FAILURES_SHOWN] if not each.deleted]


@transaction.atomic
def retry(user: User, kind: str, pk: int) -> None:
    permissions.require_admin(user)
    failed = KINDS[kind].objects.filter(pk=pk, status=Status.FAILED)
    job = get_object_or_404(failed.select_for_update())
    if Failure(kind, job).deleted or _overtaken(job):
        raise RefusedError(f"{job} cannot be tried again from here. Start it anew.")
    failed.update(status=Status.QUEUED, attempts=0, progress=0, error="")
    enqueue(job.task, pk)


def _overtaken(job: Job) -> bool:
    if isinstance(job, Document):
        rivals = Document.objects.filter(replaces=job.replaces).exclude(status=Status.FAILED)
        return job.project.archived or bool(job.replaces and rivals.exists())
    if isinstance(job, ModelVersion):
        newer = ModelVersion.objects.filter(**job.scope.fields, number__gt=job.number)
        return bool(job.uploaded_as) or newer.exists()
    return False
