"""The one protocol of all signals."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from scoring.errors import ScoringError
from scoring.rows import Row
from scoring.values import Floats
from scoring.words import Words

SentencePair = tuple[list[str], list[str]]


class MissingResourceError(ScoringError):
    """A signal lacks what it needs. It says so, because zeros would pass for evidence."""


class Columns(NamedTuple):
    """A line for each segment, each word and each gap. Words and gaps run on across rows."""

    segments: Floats
    words: Floats
    gaps: Floats


class Evidence(NamedTuple):
    """One row's values: a number for each segment column, a series for each word and gap column."""

    segment: Sequence[float]
    words: Sequence[ArrayLike]
    gaps: Sequence[ArrayLike]


@dataclass(frozen=True)
class Resources:
    """What signals may draw on besides the rows."""

    pair: str = ""  # such as "ro-en"; empty if unknown
    corpus: Sequence[tuple[Words, Words]] = ()

    def __deepcopy__(self, memo: object) -> Self:
        # scikit-learn copies parameters for each fold, and a corpus is large and never changed.
        return self


class Signal(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A scikit-learn transformer from rows to named columns."""

    segment_names: ClassVar[tuple[str, ...]]
    word_names: ClassVar[tuple[str, ...]]
    gap_names: ClassVar[tuple[str, ...]]
    # Such a signal knows its training rows' answers, so their columns must be cross-fitted.
    learns_from_post_edits: ClassVar[bool] = False

    def __init__(self, resources: Resources = Resources()) -> None:
        self.resources = resources

    @abstractmethod
    def evidence(self, row: Row) -> Evidence:
        """This signal's values for one row, which never depend on other rows."""

    def fit(self, rows: Sequence[Row], y: object = None) -> Self:
        return self

    def save(self, folder: Path) -> None:
        """Write what `fit` learnt."""

    def load(self, folder: Path) -> Self:
        return self

    def measure(self, rows: Iterable[Row]) -> Columns:
        found = [self.evidence(row) for row in rows]
        return Columns(
            np.array([row.segment for row in found], dtype=float),
            np.hstack([np.array(row.words, dtype=float) for row in found]).T,
            np.hstack([np.array(row.gaps, dtype=float) for row in found]).T,
        )

    def transform(self, rows: Sequence[Row]) -> Floats:
        return self.measure(rows).segments

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        return list(self.segment_names)

    def good_translations(self, rows: Sequence[Row]) -> list[SentencePair]:
        """The corpus and the rows' post-edits, as lower-case words."""
        edited = [(r.source_words, r.post_edit_words) for r in rows if r.post_edit is not None]
        pairs = [(s.folded, t.folded) for s, t in (*self.resources.corpus, *edited) if s and t]
        if not pairs:
            name = type(self).__name__.lower()
            raise MissingResourceError(f"The {name} signal needs post-edits or a corpus.")
        return pairs


def mean(values: Sequence[float] | Floats) -> float:
    """The mean, or 0 of nothing. Quicker than NumPy's on a sentence's worth of numbers."""
    return float(sum(values)) / len(values) if len(values) else 0.0
