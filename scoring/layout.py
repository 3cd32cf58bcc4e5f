"""Which row each word and each gap belongs to, where they run on across rows."""

from collections.abc import Sequence

import numpy as np

from scoring.rows import Row
from scoring.values import Floats, Indices


class Layout:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.lengths = np.array([len(row.draft_words.forms) for row in rows], dtype=np.intp)
        self.segments = np.arange(len(rows))
        self.words = self.segments.repeat(self.lengths)
        self.gaps = self.segments.repeat(self.lengths + 1)

    @property
    def starts(self) -> Indices:
        """Where each row's words begin."""
        return np.asarray(self.lengths.cumsum() - self.lengths)

    @property
    def places(self) -> Indices:
        """Each word's place in its own row."""
        return np.arange(len(self.words)) - self.starts[self.words]

    def mean(self, word_values: Floats) -> Floats:
        """Each row's mean of a value that every word has."""
        totals = np.bincount(self.words, word_values, len(self.lengths))
        return np.asarray(totals / np.maximum(self.lengths, 1))

    def gap_mean(self, gap_values: Floats) -> Floats:
        return np.asarray(np.bincount(self.gaps, gap_values) / (self.lengths + 1))
