"""How fast a client's segments get post-edited."""

from typing import NamedTuple

from editor.models import Label
from editor.scope import Scope

ASSUMED_WORDS_AN_HOUR = 700
_RECENT_LABELS, _ENOUGH_WORDS = 200, 200


class Pace(NamedTuple):
    seconds_a_word: float
    measured: bool


def of(scope: Scope) -> Pace:
    timed = Label.objects.filter(**scope.fields, seconds__gt=0).order_by("-pk")
    recent = timed.values_list("seconds", "segment__words")[:_RECENT_LABELS]
    seconds, words = (sum(row[column] or 0 for row in recent) for column in (0, 1))
    if words < _ENOUGH_WORDS:
        return Pace(3600 / ASSUMED_WORDS_AN_HOUR, measured=False)
    return Pace(seconds / words, measured=True)
