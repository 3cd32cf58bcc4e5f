"""How often a password may be guessed, and how one is changed or reset."""

import math
from datetime import timedelta

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from editor import permissions
from editor.errors import BusyError, RefusedError
from editor.models import FailedSignIn, User
from editor.texts import digest

MOST_ATTEMPTS, WINDOW = 5, timedelta(minutes=15)


def count_attempt(name: str) -> None:
    """Take a sign-in as failed until `forget_attempts`, or refuse it if too many have been.

    The row is written before the rows are counted, so guesses sent together to several processes
    cannot all pass.
    """
    now = timezone.now()
    FailedSignIn.objects.filter(created_at__lte=now - WINDOW).delete()
    attempt = FailedSignIn.objects.create(key=_key(name))
    earlier = FailedSignIn.objects.filter(key=attempt.key).exclude(pk=attempt.pk)
    times = list(earlier.order_by("-created_at").values_list("created_at", flat=True))
    if len(times) >= MOST_ATTEMPTS:
        attempt.delete()  # a refused attempt does not lengthen the wait
        seconds = min(times[MOST_ATTEMPTS - 1] + WINDOW - now, WINDOW).total_seconds()
        minutes = math.ceil(seconds / 60)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        raise BusyError(
            f"Too many failed sign-ins with this name. Try again in {wait}, "
            "or ask an admin for a reset link.",
            seconds,
        )


def forget_attempts(name: str) -> None:
    FailedSignIn.objects.filter(key=_key(name)).delete()


class ResetTokens(PasswordResetTokenGenerator):
    """Django's tokens, which also end with the person's logins or with those of their maker."""

    def __init__(self, admin: User) -> None:
        super().__init__()
        self.admin = admin

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        epochs = f"{user.login_epoch} {self.admin.pk} {self.admin.login_epoch}"
        return f"{super()._make_hash_value(user, timestamp)} {epochs}"


def reset_link(admin: User, person: User) -> str:
    """The path at which a person chooses a new password. Their logins and earlier links end."""
    permissions.require_admin(admin)
    if not person.is_active:
        raise RefusedError(f"{person} is deactivated. Reactivate them first.")
    person.end_logins()
    token = ResetTokens(person if person == admin else admin).make_token(person)
    who = urlsafe_base64_encode(str(person.pk).encode())
    return reverse("reset_password", args=[admin.pk, who, token])


def change(user: User, password: str) -> User:
    """Saves the password alone: saving the whole row could undo a deactivation made meanwhile."""
    user.set_password(password)
    user.save(update_fields=["password"])
    return user


@transaction.atomic
def reset(user: User, password: str) -> User:
    """Also disconnects their company account, which an intruder could have chosen."""
    user.identity = ""
    user.save(update_fields=["identity"])
    forget_attempts(user.username)
    return change(user, password)


def _key(name: str) -> str:
    # PostgreSQL matches names in upper case, where a dotless i is an I. Folding alone misses that.
    return digest(name.upper().casefold())
