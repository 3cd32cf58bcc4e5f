"""Conformal intervals around predicted HTER."""

import math
from dataclasses import dataclass

import numpy as np

from scoring.values import Floats

COVERAGE = 0.8
_NARROWEST = 0.02


@dataclass(frozen=True)
class Intervals:
    """An interval's half-width is `floor + slope * p(1 - p)` for a prediction `p`.

    Errors are small near 0 and 1 and large between. The line is fitted to their size, then scaled
    by the conformal quantile of the errors that it normalises (Papadopoulos et al. 2008).
    """

    floor: float
    slope: float

    @classmethod
    def fit(cls, predicted: Floats, truth: Floats) -> "Intervals":
        """`predicted` must come from models that did not see these rows."""
        errors, spread = np.abs(truth - predicted), predicted * (1 - predicted)
        line = np.linalg.lstsq(np.column_stack([np.ones_like(spread), spread]), errors)[0]
        floor, slope = max(line[0], _NARROWEST), max(line[1], 0.0)
        rank = min(math.ceil((len(errors) + 1) * COVERAGE), len(errors))
        scale = np.sort(errors / (floor + slope * spread))[rank - 1]
        return cls(float(floor * scale), float(slope * scale))

    def around(self, hter: float) -> tuple[float, float]:
        half = self.floor + self.slope * hter * (1 - hter)
        return max(0.0, hter - half), min(1.0, hter + half)
