from django.db import models

from editor.models.job import Upload
from editor.models.project import Project


class Document(Upload):
    """An uploaded file. Its segments are shown to nobody until the whole import is done."""

    task = "import_document"

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    # Counts changes to its segments, so that an open editor can ask for what is new.
    clock = models.PositiveBigIntegerField(default=0)
    exported_at = models.DateTimeField(null=True)
    notice = models.TextField(blank=True)  # something surprising about a file that was imported
    recheck_from = models.PositiveIntegerField(null=True)  # segments checked by an old glossary
    topped_up = models.BooleanField(default=False)  # with more audits from the ready lane

    class Meta:
        ordering = ["pk"]
