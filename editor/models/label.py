from django.db import models

from editor.models.job import Upload, random_name
from editor.models.project import Project, Scoped
from editor.models.segment import Segment


class LabelUpload(Scoped, Upload):
    """A file of past post-edits."""

    task = "import_labels"

    # Its drafts, if they are in a file of their own.
    before = models.FileField(upload_to=random_name, blank=True)
    before_name = models.CharField(max_length=255, blank=True)
    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    incomplete = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]


class Label(Scoped):
    """A draft, and the last text that a person confirmed after seeing it. Texts have no tags."""

    segment = models.OneToOneField(Segment, models.CASCADE, null=True)
    upload = models.ForeignKey(LabelUpload, models.CASCADE, null=True, related_name="labels")
    # Set if it was sent through the API.
    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="sent_labels")
    source = models.TextField()
    draft = models.TextField()
    post_edit = models.TextField()
    key = models.CharField(max_length=32)  # a digest of the three texts
    engine = models.TextField(blank=True)
    others = models.JSONField(default=list)  # the segment's other drafts
    back_translation = models.TextField(blank=True)
    document = models.CharField(max_length=60)  # shared by the labels of one document
    excluded = models.BooleanField(default=False)  # from learning, by an admin
    blind = models.BooleanField()  # an audit, or past work: no estimate swayed the editor
    serious_error = models.BooleanField(default=False)
    predicted = models.FloatField(null=True)  # the HTER that its segment was routed by
    seconds = models.FloatField(null=True)
    keystrokes = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # Filled in by a worker: TER is too slow for a request.
    edits = models.PositiveIntegerField(null=True)
    length = models.PositiveIntegerField(null=True)
    hter = models.FloatField(null=True)
    character_edits = models.PositiveIntegerField(null=True)
    words = models.PositiveIntegerField(null=True)  # of the source
    tokenised = models.JSONField(null=True)  # its line in each file of the WMT layout
    predicted_seconds = models.FloatField(null=True)  # at the pace known before this label

    # Filled in by a worker if it is blind, and again whenever the scores change.
    scores = models.CharField(max_length=40, blank=True)  # whose `confidence` this is
    confidence = models.PositiveSmallIntegerField(null=True)  # null: none that is out of sample
    failed_check = models.BooleanField(default=False)  # its draft fails a hard one
    group = models.BigIntegerField(null=True)  # shared by near-duplicate sources
    ngrams = models.JSONField(null=True)  # its counts for BLEU

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(hter=None), name="waiting_for_hter"),
            models.Index(fields=["client", "source_language", "target_language", "key"]),
            models.Index(fields=["client", "id"], condition=models.Q(blind=True), name="blind"),
            models.Index(
                fields=["client", "id"], condition=models.Q(seconds__gt=0), name="timed_labels"
            ),
        ]

    def __str__(self) -> str:
        return f"Label {self.pk}"
