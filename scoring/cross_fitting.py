"""Cross-fitting, without which a signal that learns from labels would leak them."""

from collections.abc import Sequence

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
