from django.db import models

from editor.models.project import Scoped

LONGEST_TERM, LONGEST_NOTE = 200, 500


class Term(Scoped):
    """A line of a client's glossary. It is added or removed, never changed."""

    source = models.CharField(max_length=LONGEST_TERM, blank=True)
    target = models.CharField(max_length=LONGEST_TERM)
    forbidden = models.BooleanField(default=False)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    folded = models.TextField()  # its three texts, for searching and sorting

    def __str__(self) -> str:
        return f"{self.source} → {self.target}" if self.source else self.target
