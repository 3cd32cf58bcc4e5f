"""Learners, as scikit-learn estimators. To add one, list it here."""

import numpy as np
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    VotingRegressor,
)
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from scoring.learners.protocol import Learner, Method, Task
from scoring.learners.shrunk import AnchoredLogistic, ShrunkRidge


def _blend(task: Task) -> Learner:
    """Kernel ridge regression and boosted trees, averaged: they err differently."""
    # A kernel on some landmark rows does as well as a support vector machine, in linear time.
    kernel = Nystroem(gamma=0.005, n_components=min(300, task.rows // 4), random_state=task.seed)
    smooth = make_pipeline(StandardScaler(), kernel, RidgeCV(np.logspace(-2, 2, 9)))
    trees = HistGradientBoostingRegressor(
        learning_rate=0.04,
        max_iter=150,
        max_depth=4,
        max_features=0.3,
        early_stopping=False,
        random_state=task.seed,
    )
    return VotingRegressor([("smooth", smooth), ("trees", trees)])


def _boosting(task: Task) -> Learner:
    return HistGradientBoostingClassifier(
        max_iter=80,
        max_depth=6,
        min_samples_leaf=100,
        max_bins=63,
        l2_regularization=10,
        early_stopping=False,
        random_state=task.seed,
    )


SEGMENT_LEARNERS: dict[str, Method] = {
    "ridge": Method(lambda task: ShrunkRidge(), {"alpha": [1000.0, 300.0]}),
    "blend": Method(_blend),
}
WORD_LEARNERS: dict[str, Method] = {
    "anchored": Method(lambda task: AnchoredLogistic(alpha=300.0)),
    "boosting": Method(_boosting),
}
# What a saved model may hold beyond the types that skops trusts by itself.
TRUSTED_TYPES = [
    "scoring.learners.shrunk.AnchoredLogistic",
    "scoring.learners.shrunk.ShrunkRidge",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.utils._bunch.Bunch",
]
