"""Numbers in plain words."""

import math

from django import template

from scoring.values import confidence_of

register = template.Library()
_MINUTE = 60


@register.filter
def percent(share: float | str | None) -> str:
    return f"{share:.0%}" if isinstance(share, float) else "–"


@register.filter
def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < _MINUTE:
        return f"about {5 * math.ceil(seconds / 5)} s left"
    return f"about {math.ceil(seconds / _MINUTE)} min left"


@register.filter
def moves_confidence(shift: float) -> str:
    """What a change in mean HTER does to confidence."""
    if not (points := round(100 * abs(shift))):
        return "leaves the level of its scores as it is"
    return f"{'lowers' if shift > 0 else 'raises'} confidence by about {points} on average"


register.filter("confidence", confidence_of)
