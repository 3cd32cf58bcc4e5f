"""The signals' columns, joined into the matrices that learners read."""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.base import clone

from scoring.layout import Layout
from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal
from scoring.splits import Folds
from scoring.values import Floats, Progress, unreported


def cross_fitted(
    signal: Signal,
    rows: Sequence[Row],
    truth: Floats,
    folds: Folds,
    progress: Progress = unreported,
) -> Columns:
    """Each row's columns, from a copy of the signal that has not seen that row's answer."""
    if not signal.learns_from_labels:
        return signal.measure(rows)
    parts = []
    for done, (seen, unseen) in enumerate(folds):
        progress(done / len(folds))
        fitted = clone(signal).fit([rows[at] for at in seen], truth[seen])
        parts.append(fitted.measure([rows[at] for at in unseen]))
    order = np.concatenate([unseen for _, unseen in folds])
    layout = Layout([rows[at] for at in order])
    owners = (layout.segments, layout.words, layout.gaps)
    return Columns(
        *(
            np.vstack(level)[np.argsort(order[owner], kind="stable")]
            for level, owner in zip(zip(*parts, strict=True), owners, strict=True)
        )
    )


def join(parts: Iterable[Columns], layout: Layout, context: bool) -> Columns:
    """Put signals side by side. With `context`, words and gaps see their segment's columns too."""
    segments, words, gaps = zip(*parts, strict=True)
    joined = np.hstack(segments)
    shared = joined.astype(np.float32) if context else joined[:, :0]
    return Columns(
        joined,
        np.hstack([*words, shared[layout.words]], dtype=np.float32),
        np.hstack([*gaps, shared[layout.gaps]], dtype=np.float32),
    )
