from django.db import models

from editor.models.project import Project, Role
from editor.models.user import User


class Invitation(models.Model):
    """A link that works once: into a project with a role or, with no project, to be an admin."""

    token_hash = models.CharField(max_length=64, unique=True)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role, blank=True)
    invited_by = models.ForeignKey(User, models.CASCADE, null=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["expires_at"]

    def __str__(self) -> str:
        return self.role or "admin"
