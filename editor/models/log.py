from django.db import models

from editor.models.project import Project
from editor.models.user import User


class LogEntry(models.Model):
    """A decision about a project's lanes or approvals, by a manager or by Emendo."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="log")
    author = models.ForeignKey(User, models.PROTECT, null=True)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Deed(models.Model):
    """Something that a manager or an admin did. It holds ids, and none of a client's text."""

    author = models.ForeignKey(User, models.PROTECT)
    text = models.CharField(max_length=100)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
