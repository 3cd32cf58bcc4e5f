"""Learners, as scikit-learn estimators. To add one, list its factory here."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    VotingRegressor,
)
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from scoring.values import Floats

Learner = Any  # scikit-learn publishes no types
Factory = Callable[[int, int], Learner]  # takes a seed and the number of different sources
_FURTHEST = 5.0  # standard deviations: a straight line is not trusted further out
_LEVEL_FREEDOM, _SLOPE_FREEDOM = 10.0, 3.0
_NEWTON_STEPS = 5


class _Anchored(BaseEstimator):  # type: ignore[misc]
    """Learns only a correction to column 0, so with few rows it stays close to that column.

    `alpha` shrinks every weight. The level and column 0's own slope are shrunk far less, because
    they are what a new domain changes most.
    """

    def __init__(self, alpha: float = 1000.0) -> None:
        self.alpha = alpha

    def _design(self, columns: Floats) -> Floats:
        scaled = np.clip(self.scaler_.transform(columns), -_FURTHEST, _FURTHEST)
        scaled[:, 0] *= _SLOPE_FREEDOM
        return np.column_stack([scaled, np.full(len(scaled), _LEVEL_FREEDOM)])

    def _solve(self, design: Floats, residual: Floats, weights: Floats | None = None) -> Floats:
        ridge = Ridge(self.alpha, fit_intercept=False).fit(design, residual, weights)
        return np.asarray(ridge.coef_)

    def _corrected(self, columns: Floats) -> Floats:
        return np.asarray(columns[:, 0] + self._design(columns) @ self.coef_)


class AnchoredRidge(RegressorMixin, _Anchored):  # type: ignore[misc]
    def fit(self, columns: Floats, y: Floats) -> Self:
        self.scaler_ = StandardScaler().fit(columns)
        self.coef_ = self._solve(self._design(columns), y - columns[:, 0])
        return self

    def predict(self, columns: Floats) -> Floats:
        return self._corrected(columns)


class AnchoredLogistic(ClassifierMixin, _Anchored):  # type: ignore[misc]
    """Logistic regression with column 0 as a fixed offset, which scikit-learn's own lacks."""

    def fit(self, columns: Floats, y: Floats) -> Self:
        self.classes_ = np.array([False, True])
        self.scaler_ = StandardScaler().fit(columns)
        design = self._design(columns)
        self.coef_ = np.zeros(design.shape[1])
        for _ in range(_NEWTON_STEPS):
            correction = design @ self.coef_
            risk = expit(columns[:, 0] + correction)
            weights = np.maximum(risk * (1 - risk), 0.02)  # the floor damps a step from far off
            self.coef_ = self._solve(design, correction + (y - risk) / weights, weights)
        return self

    def predict_proba(self, columns: Floats) -> Floats:
        risk = expit(self._corrected(columns))
        return np.column_stack([1 - risk, risk])


def _blend(seed: int, rows: int) -> Learner:
    """Kernel ridge regression and boosted trees, averaged: they err differently."""
    # A kernel on some landmark rows does as well as a support vector machine, in linear time.
    kernel = Nystroem(gamma=0.005, n_components=min(300, rows // 4), random_state=seed)
    smooth = make_pipeline(StandardScaler(), kernel, RidgeCV(np.logspace(-2, 2, 9)))
    trees = HistGradientBoostingRegressor(
        learning_rate=0.04,
        max_iter=150,
        max_depth=4,
        max_features=0.3,
        early_stopping=False,
        random_state=seed,
    )
    return VotingRegressor([("smooth", smooth), ("trees", trees)])


def _boosting(seed: int, rows: int) -> Learner:
    return HistGradientBoostingClassifier(
        max_iter=80,
        max_depth=6,
        min_samples_leaf=100,
        max_bins=63,
        l2_regularization=10,
        early_stopping=False,
        random_state=seed,
    )


SEGMENT_LEARNERS: dict[str, Factory] = {
    "anchored": lambda seed, rows: AnchoredRidge(alpha=1000.0),
    "blend": _blend,
}
WORD_LEARNERS: dict[str, Factory] = {
    "anchored": lambda seed, rows: AnchoredLogistic(alpha=1000.0),
    "boosting": _boosting,
}
# What a saved model may hold beyond the types that skops trusts by itself.
TRUSTED_TYPES = [
    "scoring.learners.AnchoredLogistic",
    "scoring.learners.AnchoredRidge",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.utils._bunch.Bunch",
]
