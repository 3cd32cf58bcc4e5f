"""The mlqe-pe post-edits as training examples."""

import csv
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

from scipy.special import logit

from scoring.labels import Label, label
from scoring.words import Words, split_words

PAIRS = ("en-de", "en-zh", "ro-en", "et-en", "ne-en", "si-en", "ru-en")
# The sample project is made of these last rows, so that its scores are honest.
HELD_FOR_SAMPLE = {"ro-en": 600}
_BLOCK_ROWS = 250


@dataclass(frozen=True)
class Example:
    pair: str
    source: str
    draft: str
    post_edit: str
    assessment: float | None = None
    strictness: float = 0.0

    @cached_property
    def words(self) -> Words:
        return split_words(self.draft)

    @cached_property
    def label(self) -> Label:
        return label(self.words.forms, split_words(self.post_edit).forms)


def _rows(folder: Path, pair: str, split: str) -> list[dict[str, str]]:
    with (folder / f"{pair}.{split}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _example(pair: str, row: dict[str, str]) -> Example:
    return Example(pair, row["source"], row["mt"], row["post_edit"], float(row["da"]) / 100)


def _level(rows: list[dict[str, str]]) -> float:
    return float(logit(fmean(float(row["hter"]) for row in rows)))


def dev_examples(folder: Path, pair: str) -> list[Example]:
    return [_example(pair, row) for row in _rows(folder, pair, "dev")]


def train_examples(folder: Path, pair: str) -> list[Example]:
    """A pair's training rows, each with the strictness of whoever post-edited it.

    Runs of neighbouring rows with the same direct assessment differ in mean HTER by a factor of
    up to three, as different post-editors would. Stating that level, relative to dev, spares the
    model from explaining it with the text.
    """
    rows = _rows(folder, pair, "train")
    rows = rows[: len(rows) - HELD_FOR_SAMPLE.get(pair, 0)]
    usual = _level(_rows(folder, pair, "dev"))
    examples = []
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        strictness = _level(block) - usual
        examples += [replace(_example(pair, row), strictness=strictness) for row in block]
    return examples
