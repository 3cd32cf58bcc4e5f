"""Which account belongs to the person that an OpenID provider vouches for."""

import re
from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from django.db import IntegrityError, transaction

from editor.errors import RefusedError
from editor.models import Invitation, User
from editor.services import people
from editor.texts import digest

Claims = Mapping[str, Any]
_LONGEST_NAME = 100


def sign_in(claims: Claims) -> User:
    if not (user := _find(claims)):
        raise RefusedError(
            "No one here has that company account. Ask a manager for an invitation link, or sign "
            "in with your password and connect the account under your name."
        )
    return user


def join(claims: Claims, invitation: Invitation) -> User:
    """Use an invitation, for a new account if this identity has none."""
    if not (user := _find(claims)):
        user = User(username=_free_name(claims), identity=_identity(claims))
        user.set_unusable_password()
    try:
        people.accept(invitation, user)
    except IntegrityError:
        raise RefusedError("Someone has just taken that name. Open your link again.") from None
    return user


def connect(claims: Claims, user: User) -> None:
    try:
        with transaction.atomic():
            free = User.objects.filter(pk=user.pk, identity="").update(identity=_identity(claims))
    except IntegrityError:
        raise RefusedError("That company account is connected to someone else here.") from None
    if not free:
        raise RefusedError("You have a company account already. A password reset disconnects it.")


def _identity(claims: Claims) -> str:
    """Only these two claims are stable and unique: people can often choose their name or e-mail."""
    return digest(claims["iss"], claims["sub"])


def _find(claims: Claims) -> User | None:
    user = User.objects.filter(identity=_identity(claims)).first()
    if user and not user.is_active:
        raise RefusedError("Your account has been deactivated. Ask an admin.")
    return user


def _free_name(claims: Claims) -> str:
    given = next(filter(None, map(claims.get, ("preferred_username", "email", "name"))), "")
    name = re.sub(r"[^\w.@+-]+", "-", User.normalize_username(str(given)))
    name = name.strip("-")[:_LONGEST_NAME] or "user"
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(each for each in names if not User.objects.filter(username__iexact=each).exists())
