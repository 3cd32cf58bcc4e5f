from django.db import models

from editor.models.project import Scoped


class StoredHint(Scoped):
    """A correction that a client's translators keep making."""

    hint = models.JSONField()  # the fields of `scoring.hints.Hint`

    def __str__(self) -> str:
        return f"Hint {self.pk}"
