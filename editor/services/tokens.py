"""Keys to the API, and how often each may be used."""

import secrets
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from editor.errors import BusyError, RefusedError
from editor.models import Token, User
from editor.texts import digest

CALLS_A_MINUTE, MOST_TOKENS = 600, 20
_MINUTE = timedelta(minutes=1)


def create(user: User, name: str) -> str:
    """Returns the secret, which cannot be had again."""
    if user.tokens.count() >= MOST_TOKENS:
        raise RefusedError(f"You have {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"emendo_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, digest=digest(secret))
    return secret


def use(secret: str) -> User | None:
    """Count one call, and return whose it is."""
    found = Token.objects.filter(digest=digest(secret), user__is_active=True)
    if not (token := found.select_related("user").first()):
        return None
    own, now = Token.objects.filter(pk=token.pk), timezone.now()
    rested = own.filter(Q(used_at=None) | Q(used_at__lte=now - _MINUTE))
    within_limit = own.filter(calls__lt=CALLS_A_MINUTE)
    if rested.update(used_at=now, calls=1) or within_limit.update(calls=F("calls") + 1):
        return token.user
    wait = (token.used_at or now) + _MINUTE - now
    raise BusyError(f"A token can make {CALLS_A_MINUTE} calls a minute.", wait.total_seconds())
