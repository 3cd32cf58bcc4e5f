from django.db import models

from editor.models.project import Scoped
from editor.models.segment import Segment


class MemoryEntry(Scoped):
    """A translation that was confirmed for a client. Texts keep their tags."""

    segment = models.OneToOneField(Segment, models.CASCADE, null=True)  # null: its project is gone
    source = models.TextField()
    target = models.TextField()
    key = models.CharField(max_length=32, db_index=True)  # the source's digest
    # Without tags or letter case, for searching: SQLite ignores case only in ASCII.
    folded_source = models.TextField()
    folded_target = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["client", "created_at"])]

    def __str__(self) -> str:
        return f"Memory entry {self.pk}"
