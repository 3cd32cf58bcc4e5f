"""Which model gives a client's scores: promoting a version, rolling it back, and its adaptation."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from editor import permissions
from editor.errors import RefusedError
from editor.models import Adaptation, Client, ModelVersion, User
from editor.models.model_version import Fitted
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import plans, scoring_queue, uploads
from scoring.base.shipping import base_id


def of(scope: Scope) -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(**scope.fields).defer("findings", "removed")


def live(scope: Scope) -> ModelVersion | None:
    return of(scope).filter(live=True).first()


class Scores(NamedTuple):
    """The exact model that gives a client's estimates. As text, it names that model."""

    version: ModelVersion | None
    adaptation: Adaptation | None = None

    def __str__(self) -> str:
        return "/".join([*(str(each.pk if each else 0) for each in self), base_id()])

    @property
    def needs_base(self) -> bool:
        return not self.version or self.version.needs_base

    @property
    def segments(self) -> Q:
        """The segments whose estimates are its own."""
        return Q(
            estimate__model_version=self.version,
            estimate__adaptation=self.adaptation,
            estimate__base__in=["", base_id()],
        )


def scores(scope: Scope) -> Scores:
    version = live(scope)
    fitting = Adaptation.objects.filter(model_version=version, base=base_id(), current=True)
    return Scores(version, fitting.filter(**scope.fields).first())


def hold(scope: Scope) -> bool:
    """Keep others from changing this client's models in this transaction. False if it has gone."""
    return bool(Client.objects.select_for_update(no_key=True).filter(pk=scope.client_id))


@transaction.atomic
def promote(user: User, scope: Scope, version: ModelVersion | None) -> None:
    """Make a version live or, given none, go back to the base model."""
    permissions.require_admin(user)
    make_live(scope, version)


@transaction.atomic
def roll_back(user: User, version: ModelVersion) -> ModelVersion | None:
    """Bring back the model that this version replaced, and return it."""
    permissions.require_admin(user)
    hold(version.scope)
    if live(version.scope) != version:
        raise RefusedError(f"{version} is not live, so there is nothing to roll back.")
    earlier = version.replaced if version.replaced and version.replaced.usable else None
    _switch(version.scope, earlier)
    return earlier


def make_live(scope: Scope, version: ModelVersion | None) -> None:
    """Call it in a transaction."""
    hold(scope)
    if version and not of(scope).get(pk=version.pk).usable:
        raise RefusedError(f"{version} has no model, so it cannot be promoted.")
    if (before := live(scope)) != version:
        if version:
            of(scope).filter(pk=version.pk).update(replaced=before, promoted_at=timezone.now())
        _switch(scope, version)


@transaction.atomic
def set_adaptation(scope: Scope, fitted_to: Scores, adaptation: Adaptation | None) -> None:
    """Replace the adaptation, unless another model has gone live since this one was begun."""
    if not hold(scope) or scores(scope) != fitted_to:
        if adaptation:
            remove_files(adaptation)
    elif adaptation or fitted_to.adaptation:
        _retire_adaptation(scope)
        if adaptation:
            adaptation.current = True
            adaptation.save()
        _score_again(scope)


def remove_files(fitted: Fitted) -> None:
    """The row stays, since estimates name it."""
    uploads.remove_files(fitted)
    fitted.folder = fitted.rows = ""
    if fitted.pk:
        fitted.save(update_fields=["folder", "rows"])


def _switch(scope: Scope, version: ModelVersion | None) -> None:
    of(scope).update(live=False)
    if version:
        of(scope).filter(pk=version.pk).update(live=True)
    _retire_adaptation(scope)
    plans.learn_again(scope)
    _score_again(scope)


def _retire_adaptation(scope: Scope) -> None:
    current = Adaptation.objects.filter(**scope.fields, current=True)
    for adaptation in current:
        remove_files(adaptation)
    current.update(current=False)


def _score_again(scope: Scope) -> None:
    scoring_queue.requeue(scope)
    enqueue("score_labels")
