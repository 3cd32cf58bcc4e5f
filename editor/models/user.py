from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower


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
    marks = models.CharField(max_length=10, choices=Marks, default=Marks.SOME)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = [Lower("username")]
