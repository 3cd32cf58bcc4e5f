"""What models take and give: a source with its draft, and an estimate for it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import regex

from scoring.base.reading import Reading
from scoring.labels import Label, label
from scoring.values import Floats, confidence_of
from scoring.words import Words, split_words

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")


@dataclass(eq=False)
class Row:
    """A source and its draft, as plain text. Rows to learn from have a post-edit or a score."""

    source: str
    draft: str
    post_edit: str | None = None
    score: float | None = None  # a person's rating, higher is better
    reading: Reading | None = None  # the base model's output, once it has read this row

    @cached_property
    def source_words(self) -> Words:
        return split_words(self.source)

    @cached_property
    def draft_words(self) -> Words:
        return split_words(self.draft)

    @cached_property
    def post_edit_words(self) -> Words:
        if self.post_edit is None:
            raise ValueError("This row has no post-edit.")
        return split_words(self.post_edit)

    @cached_property
    def label(self) -> Label:
        return label(self.draft_words.forms, self.post_edit_words.forms)

    @cached_property
    def group(self) -> int:
        """Shared by sources that differ only in case, numbers, punctuation or spacing.

        A split must keep such rows together, or a model is measured on what it has seen.
        """
        letters = _NOT_LETTERS.sub("", self.source.casefold()) or self.source
        return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=7).digest())


@dataclass(frozen=True, slots=True)
class Estimate:
    """Predicted HTER with its 80% interval, and the chance of an edit at each word and gap."""

    hter: float
    low: float
    high: float
    words: Floats
    gaps: Floats

    @property
    def confidence(self) -> int:
        return confidence_of(self.hter)
