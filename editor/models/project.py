from django.db import models

from editor.models.engine import Engine
from editor.models.user import User
from editor.scope import Scope
from scoring.lanes import EDIT_FROM, READY_FROM


class Clients(models.Manager["Client"]):
    def get_queryset(self) -> models.QuerySet["Client"]:
        return super().get_queryset().filter(deleted=False)


class Client(models.Model):
    """Whose text it is. Its memory, terms, labels and models serve no other client."""

    name = models.CharField(max_length=200)
    is_sample = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)  # gone for everyone, while a worker clears it out
    glossary_clock = models.PositiveBigIntegerField(default=0)  # counts changes to its terms

    objects = Clients()
    with_deleted = models.Manager["Client"]()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Scoped(models.Model):
    client = models.ForeignKey(Client, models.CASCADE)
    source_language = models.CharField(max_length=20)
    target_language = models.CharField(max_length=20)

    class Meta:
        abstract = True

    @property
    def scope(self) -> Scope:
        return Scope(self.client_id, self.source_language, self.target_language)


class Standing(models.TextChoices):
    OPEN = "open"
    ARCHIVED = "archived"
    DELETED = "deleted"  # gone for everyone, while a worker removes its rows


class Project(Scoped):
    name = models.CharField(max_length=200)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.OPEN)
    ready_from = models.PositiveSmallIntegerField(default=READY_FROM)
    edit_from = models.PositiveSmallIntegerField(default=EDIT_FROM)
    audit_percent = models.PositiveSmallIntegerField(default=5)
    hide_drafts = models.BooleanField(default=False)  # in the retranslate lane
    auto_approve = models.BooleanField(default=False)  # the ready lane
    evidence_from = models.DateTimeField(null=True)  # older labels led to a broken promise
    engines = models.ManyToManyField(Engine, related_name="projects")
    back_translate = models.BooleanField(default=False)
    currency = models.CharField(max_length=10, blank=True)
    rates = models.JSONField(default=dict)  # the price of a word for each kind of work, as text
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.CheckConstraint(
                name="thresholds_in_order",
                condition=models.Q(edit_from__lte=models.F("ready_from"), ready_from__lte=100),
                violation_error_message="The ready lane must start at or above the edit lane.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def exported_documents(self) -> int:
        return self.documents.exclude(exported_at=None).count()

    @property
    def archived(self) -> bool:
        return self.standing != Standing.OPEN


class Role(models.TextChoices):
    """Each can do all that those before it can."""

    TRANSLATOR = "translator"
    REVIEWER = "reviewer"
    MANAGER = "manager"


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("project", "user", name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"
