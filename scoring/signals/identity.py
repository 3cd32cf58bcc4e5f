"""The draft's words themselves: as categories for a CRF, and for a naive Bayes classifier."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import expit

from scoring.errors import MissingResourceError
from scoring.metrics import word_tags
from scoring.rows import Row
from scoring.signals.protocol import ArraySignal, Evidence, RowSignal, hashed
from scoring.values import Floats, Indices

_BUCKETS, _QUARTERS = 2**17, 4


def _neighbourhoods(row: Row) -> Indices:
    """A line each for the words, their left neighbours and their right ones."""
    ids = np.array([hashed(word) for word in ("", *row.draft_words.folded, "")])
    return np.array([ids[1:-1], ids[:-2], ids[2:]])


class WordIdentity(RowSignal):
    word_names = ("word_id", "left_id", "right_id")

    def evidence(self, row: Row) -> Evidence:
        return Evidence(words=list(_neighbourhoods(row)))


class NaiveBayes(ArraySignal, RowSignal):
    """The chance that a word is right, from itself and its neighbours (after Sanchis 2004)."""

    file_name = "bayes"
    segment_names = tuple(f"quartile_{n + 1}" for n in range(_QUARTERS))
    word_names = ("right",)

    @property
    def learns_from_labels(self) -> bool:
        return True

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not (rows := [row for row in rows if row.post_edit is not None]):
            raise MissingResourceError("It needs post-edits.")
        buckets, bad = np.hstack([_neighbourhoods(row) for row in rows]) % _BUCKETS, word_tags(rows)
        share = (bad.sum() + 1) / (len(bad) + 2)
        good_counts, bad_counts = (
            np.array([np.bincount(line[kind], minlength=_BUCKETS) for line in buckets])
            for kind in (~bad, bad)
        )
        ratios = np.log((good_counts / (1 - share) + 2) / (bad_counts / share + 2))
        prior = np.array([np.log((1 - share) / share)])
        self.tables_ = {"ratios": ratios.astype(np.float32), "prior": prior}
        return self

    def evidence(self, row: Row) -> Evidence:
        ratios = np.take_along_axis(self.tables_["ratios"], _neighbourhoods(row) % _BUCKETS, 1)
        right = expit(self.tables_["prior"] + ratios.sum(axis=0))
        quarters = np.array_split(np.sort(right), _QUARTERS)
        return Evidence([part.mean() if len(part) else 1.0 for part in quarters], (right,))
