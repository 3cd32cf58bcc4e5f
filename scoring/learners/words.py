"""What learners of word and gap risks have in common."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from scoring.learners.protocol import Learner
from scoring.values import Floats, Progress, unreported

Mask = NDArray[np.bool_]


def unseen_risks(
    learner: Learner,
    columns: Floats,
    tags: Mask,
    held_out: Sequence[Mask],
    progress: Progress = unreported,
) -> Floats:
    """Fit the learner to all, and return each line's risk from the folds that had not seen it."""
    found = np.empty(len(tags))
    for done, held in enumerate(held_out):
        progress(done / (len(held_out) + 1))
        fitted = clone(learner).fit(columns[~held], tags[~held])
        found[held] = fitted.predict_proba(columns[held])[:, 1]
    learner.fit(columns, tags)
    return found


def both_chances(risks: Floats) -> Floats:
    return np.column_stack([1 - risks, risks])


class UsualRisk(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, columns: Floats, y: Mask) -> Self:
        self.risk_ = (y.sum() + 0.5) / (len(y) + 1)
        return self

    def predict_proba(self, columns: Floats) -> Floats:
        return both_chances(np.full(len(columns), self.risk_))
