from django.db import models

from editor.models.estimate import Estimate
from editor.models.segment import Draft, Lane, Segment
from editor.models.user import User
from editor.states import State


class Origin(models.TextChoices):
    TYPED = "typed"
    DRAFT = "draft"
    IMPORTED = "imported"


class Revision(models.Model):
    """One saved target. Revisions are only appended."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    state = models.CharField(max_length=15, choices=State)
    origin = models.CharField(max_length=15, choices=Origin)
    author = models.ForeignKey(User, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # Chosen by the browser, so that a save which is sent twice is stored once.
    save_id = models.CharField(max_length=64, blank=True)

    # What the author was shown.
    draft = models.ForeignKey(Draft, models.RESTRICT, null=True)
    estimate = models.ForeignKey(Estimate, models.RESTRICT, null=True)
    lane = models.CharField(max_length=15, choices=Lane, blank=True)

    # Effort since the revision before.
    seconds = models.FloatField(default=0)
    keystrokes = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("segment", "number", name="one_per_number")]

    def __str__(self) -> str:
        return f"Revision {self.number}"
