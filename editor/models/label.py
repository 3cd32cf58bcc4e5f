from django.db import models

from editor.models.job import Upload
from editor.models.project import Scoped
from editor.models.segment import Segment


class LabelUpload(Scoped, Upload):
    """A file of past post-edits."""

    task = "import_labels"

    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    incomplete = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]


class Label(Scoped):
    """A draft, and the last text that a person confirmed after seeing it. Texts have no tags."""

    segment = models.OneToOneField(Segment, models.CASCADE, null=True)
    upload = models.ForeignKey(LabelUpload, models.CASCADE, null=True, related_name="labels")
    source = models.TextField()
    draft = models.TextField()
    post_edit = models.TextField()
    key = models.CharField(max_length=32)  # a digest of the three texts
    engine = models.TextField(blank=True)
    blind = models.BooleanField()  # an audit, or past work: no estimate swayed the editor
    seconds = models.FloatField(null=True)
    keystrokes = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # Filled in by a worker: TER is too slow for a request.
    edits = models.PositiveIntegerField(null=True)
    length = models.PositiveIntegerField(null=True)
    hter = models.FloatField(null=True)
    character_edits = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(hter=None), name="waiting_for_hter"),
            models.Index(fields=["client", "source_language", "target_language", "key"]),
            models.Index(
                fields=["client", "id"], condition=models.Q(seconds__gt=0), name="timed_labels"
            ),
        ]

    def __str__(self) -> str:
        return f"Label {self.pk}"
