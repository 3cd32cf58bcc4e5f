from django.db import models

from editor.models.project import Client, Scoped
from editor.scope import Scope


def default_options() -> dict[str, object]:
    return {"recipes": ["default"], "outliers": False}


class TrainingPlan(Scoped):
    """How a client's model is retrained, and how far its learning has got."""

    options = models.JSONField(default=default_options)
    pooled = models.ManyToManyField(Client, related_name="+")
    every = models.PositiveIntegerField(null=True)  # new labels, after which it retrains by itself
    auto_promote = models.BooleanField(default=False)
    adapt = models.BooleanField(default=True)

    # Labels that have changed since each was last learnt.
    unhinted = models.IntegerField(default=0)
    unadapted = models.IntegerField(default=0)
    hints_clock = models.PositiveIntegerField(default=0)  # counts changes to the hints

    class Meta:
        constraints = [models.UniqueConstraint(*Scope._fields, name="one_plan")]

    def __str__(self) -> str:
        return f"Training plan {self.pk}"
