from django.db import models

from editor.models.job import Job
from editor.models.project import Project
from editor.models.user import User


class Token(models.Model):
    """A key to the API, with all of its owner's rights. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)  # the start of its latest minute of use
    calls = models.PositiveIntegerField(default=0)  # in that minute

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class EstimateRequest(Job):
    """Texts that wait for the worker while an API call waits for them. It then deletes this."""

    task = "answer"

    user = models.ForeignKey(User, models.CASCADE)
    project = models.ForeignKey(Project, models.CASCADE, null=True)  # whose model is to be used
    pair = models.CharField(max_length=20, blank=True)
    texts = models.JSONField()
    answer = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Estimate request {self.pk}"
