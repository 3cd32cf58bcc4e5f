from django.db import models

from editor.models.project import Project
from editor.models.user import User


class Quote(models.Model):
    """A project's work and price as they stood. It never changes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="quotes")
    author = models.ForeignKey(User, models.PROTECT)
    created_at = models.DateTimeField(auto_now_add=True)
    currency = models.CharField(max_length=10, blank=True)
    lines = models.JSONField()  # [kind, segments, words, seconds, the price of a word as text]
    measured = models.BooleanField()  # its hours rest on recorded time

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Quote {self.pk}"
