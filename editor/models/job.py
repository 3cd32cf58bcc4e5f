from datetime import timedelta
from typing import ClassVar
from uuid import uuid4

from django.db import models
from django.db.models.fields.files import FieldFile
from django.utils import timezone

LEASE = timedelta(seconds=30)
_ENOUGH_TO_EXTRAPOLATE = timedelta(seconds=3)


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    REPLACED = "replaced"  # a document, by a newer version of it


PENDING = (Status.QUEUED, Status.RUNNING)


class StoppedError(Exception):
    """The job was cancelled, or another worker has taken it over."""


def random_name(instance: models.Model, filename: str) -> str:
    """Where a file is stored. A name that a user chose never becomes a path."""
    return f"{instance._meta.model_name}/{uuid4().hex}"


def contents(stored: FieldFile) -> bytes:
    with stored.open("rb") as file:
        return bytes(file.read())


def unattended() -> models.Q:
    """Jobs that wait for a worker, or whose worker has gone silent."""
    silent = models.Q(status=Status.RUNNING, heartbeat__lt=timezone.now() - LEASE)
    return models.Q(status=Status.QUEUED) | silent


class Job(models.Model):
    """Long work for a worker. This row, not the message in the queue, is the record of it."""

    task: ClassVar[str]
    stopped = False  # set by the heartbeat, once the row no longer wants this worker

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0)
    step = models.CharField(max_length=100, blank=True)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def report(self, progress: float, step: str | None = None) -> None:
        """Note progress. It costs nothing: the heartbeat writes it."""
        if self.stopped:
            raise StoppedError
        self.progress, self.step = progress, step or self.step

    @property
    def pending(self) -> bool:
        return self.status in PENDING

    @property
    def seconds_left(self) -> float | None:
        if not (self.started_at and self.heartbeat and self.progress):
            return None
        spent = self.heartbeat - self.started_at
        if spent < _ENOUGH_TO_EXTRAPOLATE:
            return None
        return spent.total_seconds() * (1 - self.progress) / self.progress


class Upload(Job):
    """A job that reads a user's file."""

    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=random_name)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def read(self) -> bytes:
        return contents(self.file)
