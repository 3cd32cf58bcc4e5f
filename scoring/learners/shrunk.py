"""Linear learners for correcting another model, which change little while rows are few."""

from typing import Self

import numpy as np
from scipy.linalg import solve
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from scoring.learners.scaler import Scaler
from scoring.learners.words import both_chances
from scoring.values import Floats

_NEWTON_STEPS = 4
_LEVEL_FREEDOM, _SLOPE_FREEDOM = 20.0, 3.0


class _Shrunk(BaseEstimator):  # type: ignore[misc]
    """`alpha` shrinks every weight.

    The level and column 0's slope are shrunk far less: they are what a new domain changes most.
    """

    def __init__(self, alpha: float = 1000.0) -> None:
        self.alpha = alpha

    def _design(self, columns: Floats) -> Floats:
        design = np.full((len(columns), columns.shape[1] + 1), _LEVEL_FREEDOM, columns.dtype)
        design[:, :-1] = self.scaler_.transform(columns)
        design[:, 0] *= _SLOPE_FREEDOM
        return design

    def _solve(self, design: Floats, wanted: Floats) -> Floats:
        system = design.T @ design + self.alpha * np.eye(design.shape[1])
        return np.asarray(solve(system, wanted, assume_a="pos"))

    def _predict(self, columns: Floats) -> Floats:
        return np.asarray(self._design(columns) @ self.coef_)


class ShrunkRidge(RegressorMixin, _Shrunk):  # type: ignore[misc]
    def fit(self, columns: Floats, y: Floats) -> Self:
        self.scaler_ = Scaler().fit(columns)
        design = self._design(columns)
        self.coef_ = self._solve(design, design.T @ y)
        return self

    def predict(self, columns: Floats) -> Floats:
        return self._predict(columns)


class AnchoredLogistic(ClassifierMixin, _Shrunk):  # type: ignore[misc]
    """Logistic regression with column 0 as a fixed offset, which scikit-learn's own lacks."""

    def fit(self, columns: Floats, y: Floats) -> Self:
        self.classes_ = np.array([False, True])
        self.scaler_ = Scaler().fit(columns)
        design = self._design(columns)
        self.coef_ = np.zeros(design.shape[1])
        for _ in range(_NEWTON_STEPS):
            risk = expit(columns[:, 0] + design @ self.coef_.astype(design.dtype))
            weights = np.maximum(risk * (1 - risk), 0.02)  # the floor damps a step from far off
            gradient = design.T @ (y - risk) - self.alpha * self.coef_
            self.coef_ += self._solve(design * np.sqrt(weights)[:, None], gradient)
        return self

    def predict_proba(self, columns: Floats) -> Floats:
        return both_chances(expit(columns[:, 0] + self._predict(columns)))
