"""How usual the source and the draft are, by KenLM n-gram models."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

from scoring.resources import SIDES, Side
from scoring.rows import Row
from scoring.signals.language_model import LanguageModel
from scoring.signals.protocol import Evidence, RowSignal, mean
from scoring.signals.textual import Teacher, TextualSignal
from scoring.values import Floats

ORDER = 3
_SUMMARY_NAMES = ("log_probability", "least_probable", "unknown", "bigrams", "trigrams")


class Ngrams(TextualSignal, RowSignal):
    learns_from: ClassVar[Teacher] = "post-edits"
    sides: ClassVar[tuple[Side, ...]] = SIDES
    segment_names: tuple[str, ...] = tuple(
        f"{side}_{name}" for side in ("source", "draft") for name in _SUMMARY_NAMES
    )
    word_names: tuple[str, ...] = (
        "log_probability", "next_log_probability", "unigram", "match", "next_match",
    )  # fmt: skip
    gap_names: tuple[str, ...] = ("crossing_log_probability", "crossing_match")

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        text, self.models_ = self.text(rows), {}
        for side in self.sides:
            if ready := text.language_models.get(side):
                self.models_[side] = LanguageModel(ready)
            elif sentences := text.sentences(side):
                self.models_[side] = LanguageModel.estimate([s.folded for s in sentences], ORDER)
            else:
                raise self.missing()
        return self

    def save(self, folder: Path) -> None:
        for side, model in self.models_.items():
            shutil.copyfile(model.path, folder / f"{side}{model.suffix}")

    def load(self, folder: Path) -> Self:
        self.models_ = {side: LanguageModel(next(folder.glob(f"{side}.*"))) for side in self.sides}
        return self

    def evidence(self, row: Row) -> Evidence:
        source, target = self.models_.get("source"), self.models_.get("target")
        of_source = _summary(*source.scores(row.source_words.folded)) if source else ()
        if not target:
            return Evidence(of_source)
        draft = row.draft_words.folded
        scores, matches = target.scores(draft)
        return Evidence(
            (*of_source, *_summary(scores, matches)),
            (scores[:-1], scores[1:], target.alone(draft), matches[:-1], matches[1:]),
            (scores, matches),
        )


class Fluency(Ngrams):
    learns_from = "either"


class SourceCorpus(Ngrams):
    learns_from, sides = "corpus", ("source",)
    segment_names, word_names, gap_names = _SUMMARY_NAMES, (), ()


class TargetCorpus(Ngrams):
    learns_from, sides = "corpus", ("target",)
    segment_names = _SUMMARY_NAMES


def _summary(scores: list[float], matches: list[int]) -> tuple[float, ...]:
    shares = (mean([n == 0 for n in matches]), *(mean([n >= k for n in matches]) for k in (2, 3)))
    return (mean(scores), min(scores), *shares)
