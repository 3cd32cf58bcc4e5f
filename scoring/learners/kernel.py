"""Kernel learners: support vector machines on a sum of kernels, and an RBF network."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.cluster import KMeans
from sklearn.linear_model import RidgeCV
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR

from scoring.learners.scaler import Scaler
from scoring.values import Floats

MOST_ROWS = 4000  # evenly spread: a support vector machine takes the square of their number


def implicit_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Those whose dot product is a kernel already."""
    return tuple(at for at, name in enumerate(names) if ".kernel_" in name)


class _KernelSum(BaseEstimator):  # type: ignore[misc]
    """An RBF kernel on the explicit columns, plus the dot product of the `implicit` ones."""

    def __init__(self, implicit: tuple[int, ...] = (), cost: float = 0.5) -> None:
        self.implicit, self.cost = implicit, cost

    def _fit(self, machine: Any, columns: Floats, y: Floats) -> Self:
        chosen = np.linspace(0, len(y) - 1, min(len(y), MOST_ROWS)).astype(int)
        explicit, implicit = self._parts(columns[chosen])
        self.scaler_ = Scaler().fit(explicit)
        self.support_ = self.scaler_.transform(explicit)
        machine.fit(self._rbf(explicit) + implicit @ implicit.T, y[chosen])
        self.support_, self.dual_ = self.support_[machine.support_], machine.dual_coef_[0]
        self.coef_, self.intercept_ = self.dual_ @ implicit[machine.support_], machine.intercept_[0]
        return self

    def _parts(self, columns: Floats) -> tuple[Floats, Floats]:
        explicit = np.delete(columns, self.implicit, axis=1)
        ones = np.ones((len(columns), 1))  # so that there is always an explicit column
        return np.hstack([explicit, ones]), columns[:, list(self.implicit)]

    def _rbf(self, explicit: Floats) -> Floats:
        scaled = self.scaler_.transform(explicit)
        return np.asarray(rbf_kernel(scaled, self.support_, gamma=0.5 / scaled.shape[1]))

    def decision_function(self, columns: Floats) -> Floats:
        explicit, implicit = self._parts(columns)
        smooth = self._rbf(explicit) @ self.dual_ if len(self.dual_) else 0
        return np.asarray(smooth + implicit @ self.coef_ + self.intercept_)


class KernelSVR(RegressorMixin, _KernelSum):  # type: ignore[misc]
    def fit(self, columns: Floats, y: Floats) -> Self:
        spread = float(y.std()) or 1.0  # so that the settings mean the same on any scale
        machine = SVR(kernel="precomputed", C=self.cost * spread, epsilon=0.3 * spread)
        return self._fit(machine, columns, y)

    def predict(self, columns: Floats) -> Floats:
        return self.decision_function(columns)


class KernelSVC(ClassifierMixin, _KernelSum):  # type: ignore[misc]
    def fit(self, columns: Floats, y: Any) -> Self:
        self.classes_ = np.array([False, True])
        return self._fit(SVC(kernel="precomputed", C=2 * self.cost), columns, y)

    def predict(self, columns: Floats) -> Any:
        return self.decision_function(columns) > 0


class RbfNetwork(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Gaussian units around k-means centres, and a linear output."""

    def __init__(self, units: int = 30, seed: int = 0) -> None:
        self.units, self.seed = units, seed

    def fit(self, columns: Floats, y: Floats) -> Self:
        units = min(self.units, len(np.unique(columns, axis=0)))
        self.centres_ = (
            KMeans(units, n_init=1, random_state=self.seed).fit(columns).cluster_centers_
        )
        self.gamma_ = 0.25 / (columns.var(axis=0).sum() or 1)
        self.output_ = RidgeCV(np.logspace(-4, 1, 6)).fit(self._hidden(columns), y)
        return self

    def predict(self, columns: Floats) -> Floats:
        return np.asarray(self.output_.predict(self._hidden(columns)))

    def _hidden(self, columns: Floats) -> Floats:
        return np.asarray(rbf_kernel(columns, self.centres_, gamma=self.gamma_))
