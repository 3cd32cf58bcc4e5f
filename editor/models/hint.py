from django.db import models

from editor.models.project import Scoped


class StoredHint(Scoped):
    """A correction that a client's translators keep making."""

    anchor = models.CharField(max_length=32)  # a digest of the word that it is looked up by
    hint = models.JSONField()  # the fields of `scoring.hints.Hint`

    class Meta:
        indexes = [models.Index(fields=["client", "anchor"])]

    def __str__(self) -> str:
        return f"Hint {self.pk}"
