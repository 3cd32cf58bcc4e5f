"""A linear-chain CRF over good and bad words, with the two refinements of Luong et al. (2013)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import HistGradientBoostingClassifier

from scoring.learners.words import Mask, both_chances, unseen_risks
from scoring.values import Floats, Progress, part_of, unreported

POSITION = "surface.position"  # 0 at each sentence's first word
_BINS, _PENALTY, _ITERATIONS = 10, 8.0, 25
_SELECTED_ON, _RANDOM_SUBSETS, _SUBSET_SIZE, _BEST_SIZE = 60_000, 21, 9, 10


class Crf(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Every feature is a category: a column whose name ends in `_id` as it is, any other binned."""

    def __init__(self, names: Sequence[str] = (), features: Sequence[int] = ()) -> None:
        self.names, self.features = names, features

    def fit(self, columns: Floats, y: Mask) -> Self:
        self.values_ = [self._values(columns, at) for at in self.features]
        design, opens = self._design(columns), self._opens(columns)
        transposed, pairs = design.T.tocsr(), (y[1:] & y[:-1] & ~opens[1:]).sum()
        # Steps are scaled to each category's size, without which common ones are slow to settle.
        scale = 1 / np.sqrt(np.append(design.sum(axis=0), len(y)) / 5 + _PENALTY)

        def loss(steps: Floats) -> tuple[float, Floats]:
            weights, coupling = (steps * scale)[:-1], steps[-1] * scale[-1]
            scores = design @ weights
            log_partition, risks, expected = _forward_backward(scores, opens, coupling)
            value = log_partition - scores[y].sum() - coupling * pairs
            slope = np.append(transposed @ (risks - y) + _PENALTY * weights, expected - pairs)
            return value + _PENALTY / 2 * weights @ weights, slope * scale

        options = {"maxiter": _ITERATIONS, "ftol": 1e-4}
        found = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options)
        self.coef_, self.coupling_ = (found.x * scale)[:-1], float(found.x[-1] * scale[-1])
        return self

    def predict_proba(self, columns: Floats) -> Floats:
        scores = self._design(columns) @ self.coef_
        return both_chances(_forward_backward(scores, self._opens(columns), self.coupling_)[1])

    def losses(self, columns: Floats, y: Mask) -> tuple[float, list[float]]:
        """Its log loss on these words, and that with each feature's effect held at its mean."""
        effects = self.coef_[self._design(columns).indices].reshape(len(y), -1)
        scores, opens = effects.sum(axis=1), self._opens(columns)
        pairs = (y[1:] & y[:-1] & ~opens[1:]).sum()

        def loss(scores: Floats) -> float:
            log_partition = _forward_backward(scores, opens, self.coupling_)[0]
            return float(log_partition - scores[y].sum() - self.coupling_ * pairs)

        return loss(scores), [loss(scores - effect + effect.mean()) for effect in effects.T]

    def _opens(self, columns: Floats) -> Mask:
        opens = columns[:, list(self.names).index(POSITION)] == 0
        opens[:1] = True
        return np.asarray(opens)

    def _values(self, columns: Floats, at: int) -> Floats:
        """The categories that occur twice, or the edges of the bins."""
        if self.names[at].endswith("_id"):
            values, counts = np.unique(columns[:, at], return_counts=True)
            return np.append(values[counts > 1], np.inf)
        return np.unique(np.quantile(columns[::7, at], np.linspace(0, 1, _BINS + 1)[:-1]))

    def _design(self, columns: Floats) -> csr_array:
        places, start = np.empty((len(columns), len(self.features)), np.int32), 0
        for feature, (at, values) in enumerate(zip(self.features, self.values_, strict=True)):
            found = np.searchsorted(values, columns[:, at])
            if self.names[at].endswith("_id"):
                found[values[found] != columns[:, at]] = len(values)
            places[:, feature] = start + found
            start += len(values) + 1
        ends = np.arange(0, places.size + 1, len(self.features))
        return csr_array((np.ones(places.size), places.ravel(), ends), (len(columns), start))


def backward_selection(
    names: Sequence[str], columns: Floats, y: Mask, progress: Progress = unreported
) -> tuple[list[int], int]:
    """The features from most to least useful, and how many of them did best on held-out words.

    Each step refits, and drops the feature that is missed least when its effect is silenced.
    """
    columns, y = columns[-_SELECTED_ON:], y[-_SELECTED_ON:]
    split, left = 3 * len(y) // 4, [at for at, name in enumerate(names) if name != POSITION]
    dropped: list[int] = []
    losses = {}
    while left:
        progress(len(dropped) / len(names))
        fitted = Crf(names, left).fit(columns[:split], y[:split])
        losses[len(left)], without = fitted.losses(columns[split:], y[split:])
        dropped.append(left.pop(int(np.argmin(without))))
    return dropped[::-1], min(losses, key=losses.__getitem__)


class SelectedCrf(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A CRF on the features that backward selection keeps or, `boosted`, boosting over 23 CRFs."""

    def __init__(self, names: Sequence[str] = (), boosted: bool = False, seed: int = 0) -> None:
        self.names, self.boosted, self.seed = names, boosted, seed

    def fit(self, columns: Floats, y: Mask) -> Self:
        parts = np.arange(len(y)) * 5 // len(y)
        self.fit_on_folds(columns, y, [parts == part for part in range(5)])
        return self

    def fit_on_folds(
        self, columns: Floats, y: Mask, held_out: Sequence[Mask], progress: Progress = unreported
    ) -> Floats:
        """Fit, and return the unseen risks: the CRFs' own folds serve the boosting too."""
        ranked, best = backward_selection(self.names, columns, y, part_of(progress, 0, 0.2))
        self.ranking_, subsets = [self.names[at] for at in ranked], [ranked[:best]]
        if self.boosted:
            rng, size = np.random.default_rng(self.seed), min(_SUBSET_SIZE, len(ranked))
            drawn = (rng.choice(ranked, size, False).tolist() for _ in range(_RANDOM_SUBSETS))
            subsets = [ranked, ranked[:_BEST_SIZE], *drawn]
        self.crfs_, scores = [Crf(self.names, subset) for subset in subsets], []
        for done, crf in enumerate(self.crfs_):
            progress(0.2 + 0.8 * done / len(subsets))
            scores.append(unseen_risks(crf, columns, y, held_out))
        if not self.boosted:
            return scores[0]
        self.booster_ = HistGradientBoostingClassifier(
            max_iter=60, max_depth=3, max_bins=63, early_stopping=False, random_state=self.seed
        )
        return unseen_risks(self.booster_, np.column_stack(scores), y, held_out)

    def predict_proba(self, columns: Floats) -> Floats:
        scores = np.column_stack([crf.predict_proba(columns)[:, 1] for crf in self.crfs_])
        return (
            np.asarray(self.booster_.predict_proba(scores))
            if self.boosted
            else both_chances(scores[:, 0])
        )


def _forward_backward(scores: Floats, opens: Mask, coupling: float) -> Any:
    from scoring.learners.chain import forward_backward  # noqa: PLC0415  (Numba is slow to load)

    return forward_backward(scores, opens, coupling)
