"""Language models of orders 1 to 3, over words or over parts of speech."""

import json
import math
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from scoring import syntax
from scoring.resources import Side
from scoring.rows import Row
from scoring.signals.language_model import LanguageModel
from scoring.signals.protocol import Columns, of_segments, words_of
from scoring.signals.textual import TextualSignal
from scoring.values import Floats
from scoring.words import Words

_KENLM_ORDERS = (2, 3)  # KenLM loads no model of order 1, so that one is counted here
_MOST_TAGGED = 8000  # sentences: there are few tags, and tagging is slow


class Perplexity(TextualSignal):
    side: ClassVar[Side]
    segment_names = tuple(
        f"{name}_{order}"
        for order in (1, *_KENLM_ORDERS)
        for name in ("probability", "perplexity", "unknown", "unknown_share")
    )

    def units(self, texts: Sequence[Words]) -> list[list[str]]:
        return [text.folded for text in texts]

    def sentences(self, rows: Sequence[Row]) -> list[Words]:
        return self.text(rows).sentences(self.side)

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not (sentences := self.units(self.sentences(rows))):
            raise self.missing()
        self.counts_ = dict(Counter(unit for sentence in sentences for unit in sentence))
        self.models_ = [LanguageModel.estimate(sentences, order) for order in _KENLM_ORDERS]
        return self

    def save(self, folder: Path) -> None:
        (folder / "1.json").write_text(json.dumps(self.counts_))
        for model in self.models_:
            shutil.copyfile(model.path, folder / f"{model.order}.arpa")

    def load(self, folder: Path) -> Self:
        self.counts_ = json.loads((folder / "1.json").read_text())
        self.models_ = [LanguageModel(folder / f"{order}.arpa") for order in _KENLM_ORDERS]
        return self

    def measure(self, rows: Sequence[Row]) -> Columns:
        total, found = sum(self.counts_.values()) + len(self.counts_) + 1, []
        for units in self.units([words_of(row, self.side) for row in rows]):
            counts = [self.counts_.get(unit, 0) for unit in units]
            alone = [math.log10((count + 1) / total) for count in counts], counts
            by_order = (alone, *(model.scores(units) for model in self.models_))
            found.append([value for scores in by_order for value in _summary(*scores)])
        return of_segments(np.array(found), rows)


class SourcePerplexity(Perplexity):
    side: ClassVar[Side] = "source"


class DraftPerplexity(Perplexity):
    side: ClassVar[Side] = "target"


class _OfTags(Perplexity):
    def units(self, texts: Sequence[Words]) -> list[list[str]]:
        return syntax.tag(texts, self.resources.language(self.side))

    def sentences(self, rows: Sequence[Row]) -> list[Words]:
        found = super().sentences(rows)
        return found[:: len(found) // _MOST_TAGGED + 1]


class SourceTagPerplexity(_OfTags):
    side: ClassVar[Side] = "source"


class DraftTagPerplexity(_OfTags):
    side: ClassVar[Side] = "target"


def _summary(scores: list[float], known: list[int]) -> tuple[float, ...]:
    """All as logarithms but the last: the text's probability, its perplexity, its unknown words."""
    unknown = [score for score, seen in zip(scores, known, strict=True) if not seen]
    size = max(len(scores), 1)
    return sum(scores), -sum(scores) / size, sum(unknown), len(unknown) / size
