from django.db import models


class Engine(models.Model):
    """An MT service that an admin has set up. No project uses it until a manager says so."""

    name = models.CharField(max_length=100, unique=True)
    kind = models.CharField(max_length=20)
    address = models.CharField(max_length=500, blank=True)
    model = models.CharField(max_length=200, blank=True)
    sealed_key = models.TextField(blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
