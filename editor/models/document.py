from django.db import models

from editor.models.job import Job, Status, Upload, random_name
from editor.models.project import Project


class Document(Upload):
    """An uploaded file. Its segments are shown to nobody until the whole import is done."""

    task = "import_document"

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    layout = models.JSONField(default=dict)  # of a table, if a person has corrected it
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    narrow_encoding = models.CharField(max_length=40, blank=True)  # one that lacks some characters
    # Counts changes to its segments, so that an open editor can ask for what is new.
    clock = models.PositiveBigIntegerField(default=0)
    exported_at = models.DateTimeField(null=True)
    notice = models.TextField(blank=True)  # something to know about a file that was imported
    recheck_from = models.PositiveIntegerField(null=True)  # segments checked by an old glossary
    topped_up = models.BooleanField(default=False)  # with more audits from the ready lane

    glossary_clock: int | None = None  # its client's, as of this object's last change

    class Meta:
        ordering = ["pk"]

    @property
    def replaced(self) -> bool:
        return self.status == Status.REPLACED


class MtFile(models.Model):
    """A translation of a document that is in one language."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="mt_files")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=random_name)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Translation(Job):
    """Asking a project's engines for the drafts that a document lacks."""

    task = "import_drafts"

    document = models.OneToOneField(Document, models.CASCADE)
    everything = models.BooleanField(default=False)  # also where the file came with MT

    def __str__(self) -> str:
        return f"Translation of {self.document}"
