"""The hints that an editor is offered. They are one client's alone."""

from collections.abc import Sequence
from functools import lru_cache

from editor.models import StoredHint, TrainingPlan
from editor.scope import Scope
from scoring.hints import Hint, Hints


def clock(scope: Scope) -> int:
    plan = TrainingPlan.objects.filter(**scope.fields)
    return plan.values_list("hints_clock", flat=True).first() or 0


def count(scope: Scope) -> int:
    return StoredHint.objects.filter(**scope.fields).count()


def of(scope: Scope) -> Hints:
    return _index(scope, clock(scope))


@lru_cache(maxsize=16)
def _index(scope: Scope, clock: int) -> Hints:
    stored = StoredHint.objects.filter(**scope.fields).order_by("pk")
    return Hints(map(as_hint, stored.values_list("hint", flat=True)))


def as_hint(stored: Sequence[object]) -> Hint:
    hint = Hint._make(stored)
    return hint._replace(pattern=tuple(hint.pattern))
