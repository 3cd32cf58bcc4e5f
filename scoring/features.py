"""The signals' columns, joined into the matrices that learners read."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.model_selection import GroupKFold

from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats

Indices = NDArray[np.intp]
Folds = list[tuple[Indices, Indices]]
FOLDS = 5


class Layout:
    """Which row each word and each gap belongs to."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.lengths = np.array([len(row.draft_words) for row in rows])
        self.segments = np.arange(len(rows))
        self.words = self.segments.repeat(self.lengths)
        self.gaps = self.segments.repeat(self.lengths + 1)

    def mean(self, word_values: Floats) -> Floats:
        """Each row's mean of a value that every word has."""
        totals = np.bincount(self.words, word_values, len(self.lengths))
        return np.asarray(totals / np.maximum(self.lengths, 1))


def split(rows: Sequence[Row], seed: int) -> Folds:
    """Folds that keep rows with the same source together."""
    groups = [row.group for row in rows]
    return list(GroupKFold(FOLDS, shuffle=True, random_state=seed).split(groups, groups=groups))


def cross_fitted(signal: Signal, rows: Sequence[Row], folds: Folds) -> Columns:
    """Each row's columns, from a copy of the signal that has not seen that row's post-edit."""
    if not signal.learns_from_post_edits:
        return signal.measure(rows)
    parts = [
        clone(signal).fit([rows[at] for at in seen]).measure(rows[at] for at in unseen)
        for seen, unseen in folds
    ]
    order = np.concatenate([unseen for _, unseen in folds])
    layout = Layout([rows[at] for at in order])
    owners = (layout.segments, layout.words, layout.gaps)
    return Columns(
        *(
            np.vstack(level)[np.argsort(order[owner], kind="stable")]
            for level, owner in zip(zip(*parts, strict=True), owners, strict=True)
        )
    )


def join(parts: Iterable[Columns], layout: Layout) -> Columns:
    """Put signals side by side, and let each word and gap see its segment's columns too."""
    segments, words, gaps = (np.hstack(level) for level in zip(*parts, strict=True))
    context = segments.astype(np.float32)
    return Columns(
        segments,
        np.hstack([words, context[layout.words]], dtype=np.float32),
        np.hstack([gaps, context[layout.gaps]], dtype=np.float32),
    )
