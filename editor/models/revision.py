from django.db import models

from editor.models.estimate import Estimate
from editor.models.segment import Basis, Draft, Lane, Segment
from editor.models.user import Marks, User
from editor.states import Action, State


class Origin(models.TextChoices):
    TYPED = "typed", "typed"
    DRAFT = "draft", "the draft, unchanged"
    MEMORY = "memory", "from the memory"
    PROPAGATED = "propagated", "copied from a repetition"
    REPLACED = "replaced", "by find and replace"
    BULK = "bulk", "with a selection"
    CARRIED = "carried", "from the earlier version"
    IMPORTED = "imported", "from the file"


class Teaches(models.TextChoices):
    """The kind of label that a revision is."""

    GUIDED = "guided"
    BLIND = "blind"


class Revision(models.Model):
    """One saved target. Revisions are only appended."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    state = models.CharField(max_length=15, choices=State)
    action = models.CharField(max_length=15, choices=Action, blank=True)
    origin = models.CharField(max_length=15, choices=Origin)
    basis = models.CharField(max_length=15, choices=Basis)
    returned = models.BooleanField(default=False)
    teaches = models.CharField(max_length=15, choices=Teaches, blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # Chosen by the browser, so that a save which is sent twice is stored once.
    save_id = models.CharField(max_length=64, blank=True)
    batch = models.UUIDField(null=True)  # shared by changes that are undone together

    # What the author was shown.
    draft = models.ForeignKey(Draft, models.RESTRICT, null=True)
    estimate = models.ForeignKey(Estimate, models.RESTRICT, null=True)
    lane = models.CharField(max_length=15, choices=Lane, blank=True)
    marks = models.CharField(max_length=10, choices=Marks, blank=True)

    # Effort since the revision before.
    seconds = models.FloatField(default=0)
    keystrokes = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("segment", "number", name="one_per_number")]
        indexes = [
            models.Index(fields=["batch"], condition=models.Q(batch__isnull=False), name="batches")
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"
