from django.db import models

from editor.models.job import Job, random_name
from editor.models.project import Scoped
from scoring.recipes import CALIBRATED_FROM


class ModelVersion(Scoped, Job):
    """A fitted recipe, with all that is needed to fit it again, and its measured quality."""

    task = "retrain"

    number = models.PositiveIntegerField()
    recipe = models.CharField(max_length=40)
    seed = models.PositiveIntegerField(default=0)
    live = models.BooleanField(default=False)
    folder = models.FileField(upload_to=random_name, blank=True)  # the model folder, zipped
    rows = models.FileField(upload_to=random_name, blank=True)  # its training rows, as JSON
    trained_on = models.PositiveIntegerField(default=0)
    comparison = models.JSONField(default=dict)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(
                "client", "source_language", "target_language", "number", name="one_per_version"
            ),
            models.UniqueConstraint(
                "client",
                "source_language",
                "target_language",
                condition=models.Q(live=True),
                name="one_live_version",
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def calibrated(self) -> bool:
        return self.trained_on >= CALIBRATED_FROM
