from typing import Self

from django.db import models

from editor.models.document import Document
from editor.states import State

_WAITING = models.Q(queue_rank__isnull=False)


class Lane(models.TextChoices):
    READY = "ready"
    EDIT = "edit"
    RETRANSLATE = "retranslate"


class Basis(models.TextChoices):
    """What a target grew from. Only one that grew from the draft says anything about the draft."""

    DRAFT = "draft"
    MEMORY = "memory"
    REPETITION = "repetition"
    SCRATCH = "scratch"  # there was no draft, or it was hidden


class Segment(models.Model):
    """One source sentence with its current target. Texts hold tags as `formats.tags` describes."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="segments", db_index=False)
    position = models.PositiveIntegerField()
    source = models.TextField()
    key = models.CharField(max_length=32)  # of its source and context: repetitions share it
    repeated = models.BooleanField(default=False)  # in its document
    tags = models.JSONField(default=dict)
    words = models.PositiveIntegerField()
    max_length = models.PositiveIntegerField(null=True)
    note = models.TextField(blank=True)
    timing = models.JSONField(null=True)  # a cue's start and end, in seconds
    chosen = models.PositiveSmallIntegerField(default=0)  # the number of its draft
    locked = models.BooleanField(default=False)
    clock = models.PositiveBigIntegerField(default=0)  # its document's, at its last change

    # As its newest revision has them.
    revision = models.PositiveIntegerField(default=0)  # 0 is the target as imported
    target = models.TextField(blank=True)
    state = models.CharField(max_length=15, choices=State)
    basis = models.CharField(max_length=15, choices=Basis)
    returned = models.BooleanField(default=False)  # by a reviewer, and not confirmed since
    # The sums of its revisions'.
    seconds = models.FloatField(default=0)
    keystrokes = models.PositiveBigIntegerField(default=0)

    dismissed = models.JSONField(default=list)  # the messages of findings that were false alarms
    problems = models.CharField(max_length=200, blank=True)  # the names of the checks it fails
    failed_check = models.BooleanField(default=False)  # one of them is hard
    held_back = models.BooleanField(default=False)  # one was, when it was last untouched
    serious_error = models.BooleanField(default=False)  # of meaning, in its draft
    comment_count = models.PositiveIntegerField(default=0)

    audit = models.BooleanField(default=False)
    drawn_draft = models.BooleanField(default=False)  # an audit whose draft is a random one
    audit_chance = models.FloatField(null=True)  # of being drawn, if it was ever in a draw
    shown = models.BooleanField(default=False)  # with its estimate, so it can be no blind audit

    estimate = models.ForeignKey("Estimate", models.DO_NOTHING, null=True, related_name="+")
    confidence = models.PositiveSmallIntegerField(null=True)  # its estimate's, for filtering
    band = models.CharField(max_length=15, choices=Lane, blank=True)  # its lane, checks aside
    lane = models.GeneratedField(
        expression=models.Case(
            models.When(band=Lane.READY, failed_check=True, then=models.Value(Lane.EDIT.value)),
            default="band",
        ),
        output_field=models.CharField(max_length=15),
        db_persist=True,
    )

    # Set while it waits for an estimate. The lowest ranks are scored first.
    queue_rank = models.IntegerField(null=True)
    claimed_until = models.DateTimeField(null=True)
    claims = models.PositiveSmallIntegerField(default=0)  # since it was queued, none finished
    set_aside = models.CharField(max_length=200, blank=True)  # why it cannot be scored

    loaded_drafts: "list[Draft]"  # in the order of their numbers, once `drafts.load` has seen it

    class Meta:
        constraints = [models.UniqueConstraint("document", "position", name="one_per_position")]
        indexes = [
            models.Index(fields=["document", "clock"]),
            models.Index(fields=["document", "key", "state"]),
            models.Index(fields=["key"], condition=models.Q(serious_error=True), name="serious"),
            models.Index(fields=["id"], condition=~models.Q(set_aside=""), name="set_aside"),
            models.Index(fields=["queue_rank"], condition=_WAITING, name="waiting_for_estimate"),
            models.Index(
                fields=["document", "queue_rank"], condition=_WAITING, name="waiting_in_document"
            ),
        ]

    def __str__(self) -> str:
        return f"Segment {self.position + 1}"

    @property
    def draft(self) -> "Draft | None":
        return self.loaded_drafts[self.chosen] if self.loaded_drafts else None


class Drafts(models.QuerySet["Draft"]):
    def chosen(self) -> Self:
        """Each segment's own: the one that is offered, or that a person started from."""
        return self.filter(number=models.F("segment__chosen"))


class Draft(models.Model):
    """One raw MT output for a segment. It never changes."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="drafts", db_index=False)
    number = models.PositiveSmallIntegerField(default=0)
    text = models.TextField()
    engine = models.TextField(blank=True)
    requested = models.BooleanField(default=False)  # from that engine, and not read from the file
    back_translation = models.TextField(blank=True)

    objects = Drafts.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("segment", "number", name="one_draft_per_number")]

    def __str__(self) -> str:
        return f"Draft {self.pk}"
