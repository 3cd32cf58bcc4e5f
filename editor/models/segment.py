from django.db import models

from editor.models.document import Document
from editor.states import State


class Lane(models.TextChoices):
    READY = "ready"
    EDIT = "edit"
    RETRANSLATE = "retranslate"


class Segment(models.Model):
    """One source sentence with its current target. Texts hold tags as `formats.tags` describes."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="segments", db_index=False)
    position = models.PositiveIntegerField()
    source = models.TextField()
    target = models.TextField(blank=True)
    tags = models.JSONField(default=dict)
    words = models.PositiveIntegerField()
    state = models.CharField(max_length=15, choices=State)
    locked = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # 0 is the target as imported
    clock = models.PositiveBigIntegerField(default=0)  # its document's, at its last change

    estimate = models.ForeignKey("Estimate", models.DO_NOTHING, null=True, related_name="+")
    confidence = models.PositiveSmallIntegerField(null=True)  # its estimate's, for filtering
    failed_check = models.BooleanField(default=False)  # its draft fails a hard check
    lane = models.CharField(max_length=15, choices=Lane, blank=True)

    # Set while it waits for an estimate. The lowest ranks are scored first.
    queue_rank = models.IntegerField(null=True)
    claimed_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("document", "position", name="one_per_position")]
        indexes = [
            models.Index(fields=["document", "clock"]),
            models.Index(
                fields=["queue_rank"],
                condition=models.Q(queue_rank__isnull=False),
                name="waiting_for_estimate",
            ),
        ]

    def __str__(self) -> str:
        return f"Segment {self.position + 1}"


class Draft(models.Model):
    """One raw MT output for a segment. It never changes."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="drafts")
    text = models.TextField()
    engine = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Draft {self.pk}"
