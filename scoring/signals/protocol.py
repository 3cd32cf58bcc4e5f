"""The one protocol of all signals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file, save_file
from sklearn.base import BaseEstimator, TransformerMixin

from scoring.errors import MissingResourceError
from scoring.resources import NO_RESOURCES, Resources, Side
from scoring.rows import Estimate, Row
from scoring.values import Floats
from scoring.words import Words


class Columns(NamedTuple):
    """A line for each segment, each word and each gap. Words and gaps run on across rows."""

    segments: Floats
    words: Floats
    gaps: Floats


class Evidence(NamedTuple):
    """One row's values: a number for each segment column, a series for each word and gap column."""

    segment: Sequence[float] = ()
    words: Sequence[ArrayLike] = ()
    gaps: Sequence[ArrayLike] = ()


class Signal(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A scikit-learn transformer from rows to named columns."""

    segment_names: tuple[str, ...] = ()
    word_names: tuple[str, ...] = ()
    gap_names: tuple[str, ...] = ()

    def __init__(self, resources: Resources = NO_RESOURCES) -> None:
        self.resources = resources

    @property
    def learns_from_labels(self) -> bool:
        """Such a signal knows its training rows' answers, so their columns are cross-fitted."""
        return False

    @abstractmethod
    def measure(self, rows: Sequence[Row]) -> Columns:
        """The rows' values. Those of one row never depend on the others."""

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        return self

    def save(self, folder: Path) -> None:
        """Write what `fit` learnt, into a folder that is this signal's alone."""

    def load(self, folder: Path) -> Self:
        return self

    def transform(self, rows: Sequence[Row]) -> Floats:
        return self.measure(rows).segments

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        return list(self.segment_names)


class ArraySignal(Signal):
    """A signal that keeps what it learns in named arrays."""

    file_name: ClassVar[str]
    tables_: dict[str, NDArray[Any]]

    def save(self, folder: Path) -> None:
        save_file(self.tables_, folder / f"{self.file_name}.safetensors")

    def load(self, folder: Path) -> Self:
        self.tables_ = load_file(folder / f"{self.file_name}.safetensors")
        return self


class RowSignal(Signal):
    """A signal that is worked out one row at a time."""

    @abstractmethod
    def evidence(self, row: Row) -> Evidence: ...

    def measure(self, rows: Sequence[Row]) -> Columns:
        found = [self.evidence(row) for row in rows]
        words = sum(len(row.draft_words) for row in rows)
        return Columns(
            np.array([row.segment for row in found], dtype=float),
            _run_on([row.words for row in found], words),
            _run_on([row.gaps for row in found], words + len(rows)),
        )


def _run_on(series: list[Sequence[ArrayLike]], lines: int) -> Floats:
    if not len(series[0]):
        return np.empty((lines, 0))
    return np.hstack([np.array(row, dtype=float) for row in series]).T


def of_segments(values: Floats, rows: Sequence[Row]) -> Columns:
    """The columns of a signal that says nothing of single words."""
    words = sum(len(row.draft_words) for row in rows)
    return Columns(values, np.empty((words, 0)), np.empty((words + len(rows), 0)))


def words_of(row: Row, side: Side) -> Words:
    return row.source_words if side == "source" else row.draft_words


@lru_cache(maxsize=2**16)
def hashed(word: str) -> int:
    """A number for a word or a label, small enough for a float32 to hold exactly."""
    return crc32(word.encode()) >> 8


def prior_of(row: Row) -> Estimate:
    if row.prior is None:
        raise MissingResourceError("This signal corrects an estimate, and the row carries none.")
    return row.prior


def mean(values: Sequence[float] | Floats) -> float:
    """The mean, or 0 of nothing. Quicker than NumPy's on a sentence's worth of numbers."""
    return float(sum(values)) / len(values) if len(values) else 0.0
