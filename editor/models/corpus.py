from pathlib import PurePath

from django.db import models

from editor.models.job import Upload
from editor.models.project import Scoped

LANGUAGE_MODELS = (".arpa", ".klm", ".bin", ".binary")


class Sides(models.TextChoices):
    BOTH = "both", "Both languages"
    SOURCE = "source", "The source language"
    TARGET = "target", "The target language"


class Corpus(Scoped, Upload):
    """Good text, or a language model made from some, for the n-gram and lexicon signals."""

    task = "import_corpus"

    sides = models.CharField(max_length=10, choices=Sides)
    sentences = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]

    @property
    def is_language_model(self) -> bool:
        return PurePath(self.name).suffix.lower() in LANGUAGE_MODELS
