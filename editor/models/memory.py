from django.db import models

from editor.models.job import Upload
from editor.models.project import Scoped
from editor.models.segment import Segment


class MemoryUpload(Scoped, Upload):
    """A TMX file, or another bilingual one, for the memory."""

    task = "import_memory"

    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]


class MemoryEntry(Scoped):
    """A translation that was confirmed for a client. Texts keep their tags."""

    segment = models.OneToOneField(Segment, models.CASCADE, null=True)
    upload = models.ForeignKey(MemoryUpload, models.CASCADE, null=True, related_name="entries")
    source = models.TextField()
    target = models.TextField()
    key = models.CharField(max_length=32, db_index=True)  # the source's digest
    # Without tags or letter case, for searching: SQLite ignores case only in ASCII.
    folded_source = models.TextField()
    folded_target = models.TextField()
    source_signature = models.BinaryField()  # as `editor.signatures` makes them
    target_signature = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["client", "source_language", "target_language", "id"])]

    def __str__(self) -> str:
        return f"Memory entry {self.pk}"
