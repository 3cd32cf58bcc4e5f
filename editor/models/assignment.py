from django.db import models

from editor.models.document import Document
from editor.models.project import Membership


class Task(models.TextChoices):
    TRANSLATE = "translate"
    REVIEW = "review"


class Assignment(models.Model):
    """A run of a document's segments that one member is to translate or review."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="assignments")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="assignments")
    task = models.CharField(max_length=10, choices=Task)
    first = models.PositiveIntegerField()  # numbered from 1, as in the editor
    last = models.PositiveIntegerField()
    due = models.DateField(null=True)

    class Meta:
        ordering = [models.F("due").asc(nulls_last=True), "document_id", "first"]

    def __str__(self) -> str:
        return f"segments {self.first:,} to {self.last:,}"
