"""Selectors, which reduce the columns before a learner sees them. To add one, list it here."""

import warnings
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline

from scoring.learners.protocol import Method
from scoring.learners.scaler import Scaler
from scoring.values import Floats


class Pls(RegressorMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Partial least squares, with no more components than the columns allow."""

    def __init__(self, components: int = 4) -> None:
        self.components = components

    def fit(self, columns: Floats, y: Floats) -> Self:
        most = min(self.components, len(y) // 4, int((np.ptp(columns, axis=0) > 0).sum()))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "y residual is constant")
            fitted = PLSRegression(max(most, 1), scale=False).fit(columns, y)
        self.centre_, self.rotations_ = columns.mean(axis=0), fitted.x_rotations_
        self.coef_, self.intercept_ = fitted.coef_.ravel(), y.mean()
        return self

    def transform(self, columns: Floats) -> Floats:
        return np.asarray((columns - self.centre_) @ self.rotations_)

    def predict(self, columns: Floats) -> Floats:
        return np.asarray((columns - self.centre_) @ self.coef_ + self.intercept_)


class Strongest(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the columns with the largest PLS coefficients.

    On standardised columns, those of one component are in the order of their own correlations.
    """

    def __init__(self, keep: int = 20, components: int = 1) -> None:
        self.keep, self.components = keep, components

    def fit(self, columns: Floats, y: Floats) -> Self:
        strengths = np.abs(Pls(self.components).fit(columns, y).coef_)
        self.kept_ = np.sort(np.argsort(-strengths, kind="stable")[: self.keep])
        return self

    def transform(self, columns: Floats) -> Floats:
        return columns[:, self.kept_]


_KEPT = {"strongest__keep": [40, 15]}
SELECTORS: dict[str, Method] = {
    "correlation": Method(lambda task: make_pipeline(Scaler(), Strongest()), _KEPT),
    "pca": Method(lambda task: make_pipeline(Scaler(), PCA(0.99, svd_solver="full"))),
    "pls-components": Method(
        lambda task: make_pipeline(Scaler(), Pls()), {"pls__components": [4, 8]}
    ),
    "pls-coefficients": Method(
        lambda task: make_pipeline(Scaler(), Strongest(components=4)), _KEPT
    ),
}
