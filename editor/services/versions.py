"""Asking for a model version, and choosing which one is live."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.models import ModelVersion, Status, User
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import labels, scoring_queue
from scoring.base.shipping import base_id

FEWEST_LABELS = 50


def of(scope: Scope) -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(**scope.fields)


def live(scope: Scope) -> ModelVersion | None:
    return of(scope).filter(live=True).first()


class Scores(NamedTuple):
    """The exact model that gives a client's estimates. As text, it names that model."""

    version: ModelVersion | None

    def __str__(self) -> str:
        return f"{self.version.pk if self.version else 0}/{base_id()}"

    @property
    def segments(self) -> Q:
        """The segments whose estimates are its own."""
        return Q(estimate__model_version=self.version, estimate__base__in=["", base_id()])


def scores(scope: Scope) -> Scores:
    return Scores(live(scope))


@transaction.atomic
def retrain(user: User, scope: Scope, recipe: str) -> ModelVersion:
    permissions.require_admin(user)
    if (known := labels.count(scope)) < FEWEST_LABELS:
        raise RefusedError(
            f"Retraining needs {FEWEST_LABELS} different labels, and there are {known}."
        )
    if of(scope).filter(status__in=[Status.QUEUED, Status.RUNNING]).exists():
        raise RefusedError("A version is being trained already. Wait for it to finish.")
    number = of(scope).aggregate(last=Max("number", default=0))["last"] + 1
    version = ModelVersion.objects.create(**scope.fields, number=number, recipe=recipe)
    enqueue(version.task, version.pk)
    return version


@transaction.atomic
def promote(user: User, scope: Scope, version: ModelVersion | None) -> None:
    """Make a version live or, given none, go back to the base model."""
    permissions.require_admin(user)
    if version and version.status != Status.DONE:
        raise RefusedError(f"{version} has not been trained, so it cannot be promoted.")
    of(scope).update(live=False)
    if version:
        of(scope).filter(pk=version.pk).update(live=True)
    scoring_queue.requeue(scope)
    enqueue("score_labels")
