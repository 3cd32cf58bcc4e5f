"""How fast a client's segments get post-edited."""

from functools import lru_cache

import numpy as np
from django.db.models import QuerySet

from editor.models import Label
from editor.scope import Scope
from scoring import pace
from scoring.pace import Pace

_RECENT_LABELS = 2000


def of(scope: Scope) -> Pace:
    return _fit(scope, _timed(scope).values_list("created_at").first())


def _timed(scope: Scope) -> QuerySet[Label]:
    timed = Label.objects.filter(**scope.fields, seconds__gt=0)
    return timed.filter(words__isnull=False, predicted__isnull=False).order_by("-pk")


@lru_cache(maxsize=64)
def _fit(scope: Scope, newest: object) -> Pace:
    recent = _timed(scope).values_list("words", "predicted", "seconds")[:_RECENT_LABELS]
    return pace.fit(*np.array(recent, dtype=float).reshape(-1, 3).T)
