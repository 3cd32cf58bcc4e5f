from django.db import models

from editor.models.job import Job
from editor.models.project import Client


class BaseSetup(Job):
    """The download and conversion of one base model."""

    task = "set_up_base"

    base = models.CharField(max_length=20, unique=True)

    def __str__(self) -> str:
        return f"Base model {self.base}"


class StoredReading(models.Model):
    """The base model's output for a source and draft, kept so that it is computed once."""

    client = models.ForeignKey(Client, models.CASCADE, db_index=False)
    key = models.CharField(max_length=32)  # a hash of the base model's id and both texts
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("client", "key", name="one_reading")]

    def __str__(self) -> str:
        return self.key
