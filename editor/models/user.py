from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.crypto import salted_hmac


class Marks(models.TextChoices):
    """How many of a draft's risky words a person wants marked."""

    OFF = "off", "No marks"
    FEW = "few", "Few marks"
    SOME = "some", "Some marks"
    MANY = "many", "Many marks"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    """A person. Whether they translate or manage is a matter of each project's membership."""

    username = models.CharField(
        max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    is_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    login_epoch = models.PositiveIntegerField(default=0)  # raising it ends all of their logins
    identity = models.CharField(max_length=64, blank=True)  # a digest of their OpenID issuer and id
    marks = models.CharField(max_length=10, choices=Marks, default=Marks.SOME)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = [Lower("username")]
        constraints = [
            models.UniqueConstraint(
                "identity", condition=~models.Q(identity=""), name="one_identity"
            )
        ]

    def get_session_auth_hash(self) -> str:
        """A login lasts while this stays the same."""
        state = f"{super().get_session_auth_hash()} {self.login_epoch}"
        return salted_hmac("editor.User.login", state, algorithm="sha256").hexdigest()

    def end_logins(self) -> None:
        User.objects.filter(pk=self.pk).update(login_epoch=models.F("login_epoch") + 1)
        self.refresh_from_db(fields=["login_epoch"])


class FailedSignIn(models.Model):
    key = models.CharField(max_length=64, db_index=True)  # a digest of what is being throttled
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Failed sign-in {self.pk}"
