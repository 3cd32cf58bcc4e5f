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


def fingerprint(text: str) -> int:
    """A number shared by texts that differ only in case, numbers, punctuation or spacing."""
    letters = _NOT_LETTERS.sub("", text.casefold()) or text
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=7).digest())


@dataclass(eq=False)
class Row:
    """A source and its draft, as plain text. Rows to learn from have a post-edit or a score."""

    source: str
    draft: str
    post_edit: str | None = None
    score: float | None = None  # a person's rating, higher is better
    reading: Reading | None = None  # the base model's output, once it has read this row
    document: str = ""  # rows of one document are never split between fitting and measuring
    engine: str = ""
    others: tuple[str, ...] = ()  # the segment's other drafts
    back_translation: str = ""  # of the draft, into the source's language
    edits: int | None = None  # TER's count, if it is known already
    prior: "Estimate | None" = None  # what the model that is being corrected says of it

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
        return label(self.draft_words.forms, self.post_edit_words.forms, self.edits)

    @cached_property
    def group(self) -> int:
        """Shared by near-duplicate sources, which a split must keep together."""
        return fingerprint(self.source)


@dataclass(frozen=True, slots=True)
class Estimate:
    """Predicted HTER with its 80% interval, and the chance of an edit at each word and gap."""

    hter: float
    low: float
    high: float
    words: Floats
    gaps: Floats
    worth_editing: bool | None = None  # a classifier's verdict, if the model has one

    @property
    def confidence(self) -> int:
        return confidence_of(self.hter)
