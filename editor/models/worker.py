from django.db import models


class Worker(models.Model):
    """A worker process, as it last reported itself."""

    name = models.CharField(max_length=300, unique=True)
    queues = models.JSONField()
    seen_at = models.DateTimeField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
