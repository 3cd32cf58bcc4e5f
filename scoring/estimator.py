"""What the base model and every fitted model have in common."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from scoring.intervals import Intervals
from scoring.rows import Estimate, Row
from scoring.values import Floats

_SHARPNESS, _NEAREST = 40, 1e-6


class Scale(NamedTuple):
    """The range of the human scores that a model was fitted to, mapped to effort from 0 to 1."""

    worst: float
    best: float

    def effort(self, score: Floats) -> Floats:
        return (self.best - score) / (self.best - self.worst)

    def score(self, effort: float) -> float:
        return self.best - effort * (self.best - self.worst)


class Estimator(Protocol):
    @property
    def target(self) -> str:
        """What its effort was measured against: "hter", "reference" or "score"."""

    @property
    def scale(self) -> Scale | None: ...

    @property
    def seen(self) -> frozenset[int]:
        """The groups of the user's rows that it was fitted to."""

    @property
    def calibrated(self) -> bool:
        """Whether it has seen enough of the user's rows for its level to be trusted."""

    @property
    def needs_base(self) -> bool:
        """Whether rows must have been read by the base model first."""

    @property
    def word_threshold(self) -> float:
        """The risk above which calling a word bad gave the best MCC."""

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]: ...


def bounded(hter: Floats) -> Floats:
    """Predictions brought into 0 to 1. The corners are rounded, so no two of them become equal."""
    floor, ceiling = (np.logaddexp(0, _SHARPNESS * (hter - edge)) for edge in (0, 1))
    return np.asarray((floor - ceiling) / _SHARPNESS).clip(0, 1)


def unbounded(hter: float) -> float:
    """The prediction that `bounded` turns into this one."""
    inside = min(max(hter, _NEAREST), 1 - _NEAREST)
    floor, ceiling = (math.log(-math.expm1(-_SHARPNESS * gap)) for gap in (inside, 1 - inside))
    return inside + (floor - ceiling) / _SHARPNESS


def primed(rows: Sequence[Row], model: Estimator) -> list[Row]:
    """Copies of the rows that carry this model's estimates, for another model to correct."""
    copies = []
    for row, estimate in zip(rows, model.estimate(rows), strict=True):
        copies.append(twin := copy.copy(row))
        twin.prior = estimate
    return copies


def make_estimates(
    rows: Sequence[Row], hter: Floats, words: Floats, gaps: Floats, intervals: Intervals
) -> list[Estimate]:
    """One estimate for each row, from predictions whose words and gaps run on across rows."""
    estimates, start = [], 0
    for number, (row, predicted) in enumerate(zip(rows, bounded(hter).tolist(), strict=True)):
        end = start + len(row.draft_words)
        if start == end:  # everything has to be written, whatever a model says
            estimates.append(Estimate(1.0, 1.0, 1.0, np.empty(0), np.ones(1)))
        else:
            own_gaps = gaps[start + number : end + number + 1]
            low, high = intervals.around(predicted)
            estimates.append(Estimate(predicted, low, high, words[start:end], own_gaps))
        start = end
    return estimates
