from django.db import models

from editor.models.job import Job, Status, random_name
from editor.models.project import Client, Scoped
from editor.scope import Scope
from scoring.recipes import CALIBRATED_FROM


class Fitted(Scoped):
    """A model in storage, with the rows that it can be fitted to again."""

    folder = models.FileField(upload_to=random_name, blank=True)  # the model folder, zipped
    rows = models.FileField(upload_to=random_name, blank=True)  # as JSON
    trained_on = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class ModelVersion(Fitted, Job):
    """A fitted recipe, and its measured quality."""

    task = "make_version"

    number = models.PositiveIntegerField()
    options = models.JSONField(default=dict)  # of its training, as `TrainingPlan` had them
    pooled = models.ManyToManyField(Client, related_name="+")  # whose labels it also learnt from
    seed = models.PositiveIntegerField(default=0)
    automatic = models.BooleanField(default=False)  # nobody started it by hand
    newest_label = models.PositiveBigIntegerField(default=0)  # when it was started
    uploaded_as = models.CharField(max_length=255, blank=True)  # if it was trained elsewhere

    recipe = models.CharField(max_length=40, blank=True)  # the one that won
    needs_base = models.BooleanField(default=True)
    rival = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # live then
    findings = models.JSONField(default=dict)
    removed = models.JSONField(default=dict)  # the ids of the labels that each cleaning step took
    objection = models.TextField(blank=True)  # to promoting it with nobody's say

    live = models.BooleanField(default=False)
    promoted_at = models.DateTimeField(null=True)
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(*Scope._fields, "number", name="one_per_version"),
            models.UniqueConstraint(
                *Scope._fields, condition=models.Q(live=True), name="one_live_version"
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def calibrated(self) -> bool:
        return self.trained_on >= CALIBRATED_FROM

    @property
    def usable(self) -> bool:
        return self.status == Status.DONE and bool(self.folder)


class Adaptation(Fitted):
    """The correction with which the live model follows the newest labels by itself."""

    model_version = models.ForeignKey(ModelVersion, models.CASCADE, null=True)  # null: the base
    base = models.CharField(max_length=20)
    current = models.BooleanField(default=False)
    shift = models.FloatField()  # of the mean predicted HTER
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                *Scope._fields, condition=models.Q(current=True), name="one_current_adaptation"
            )
        ]

    def __str__(self) -> str:
        return f"Adaptation {self.pk}"
