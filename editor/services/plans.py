"""A client's training plan, and the count of labels that it has yet to learn from."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from editor import permissions
from editor.models import Client, Label, TrainingPlan, User
from editor.queue import enqueue
from editor.scope import Scope

_EVERYTHING = 100_000  # more than any count that is waited for


def of(scope: Scope) -> TrainingPlan:
    """Unsaved, with the defaults, if there is none yet."""
    return TrainingPlan.objects.filter(**scope.fields).first() or TrainingPlan(**scope.fields)


def poolable(scope: Scope) -> QuerySet[Client]:
    """The other clients that have labels in this language pair."""
    source, target = scope.pair
    labelled = Label.objects.filter(source_language=source, target_language=target)
    return Client.objects.filter(pk__in=labelled.values("client")).exclude(pk=scope.client_id)


@transaction.atomic
def configure(user: User, scope: Scope, pooled: Iterable[Client] = (), **settings: Any) -> None:
    permissions.require_admin(user)
    adapted_before = of(scope).adapt
    plan, _ = TrainingPlan.objects.update_or_create(**scope.fields, defaults=settings)
    plan.pooled.set(pooled)
    if plan.adapt != adapted_before:
        learn_again(scope)
    enqueue("retrain_when_due")


def note_labels(scope: Scope, count: int) -> None:
    TrainingPlan.objects.get_or_create(**scope.fields)
    TrainingPlan.objects.filter(**scope.fields).update(
        unhinted=F("unhinted") + count, unadapted=F("unadapted") + count
    )
    for task in ("learn_hints", "adapt", "retrain_when_due"):
        enqueue(task)


def learn_again(scope: Scope) -> None:
    """Without waiting for more labels: some have gone, or the live model is another."""
    note_labels(scope, _EVERYTHING)
