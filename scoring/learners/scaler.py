"""Standardising columns, as nearly every learner and selector wants them."""

import numpy as np
from sklearn.preprocessing import StandardScaler

from scoring.values import Floats

_FURTHEST = 5.0  # standard deviations: nothing that was learnt is trusted further out


class Scaler(StandardScaler):  # type: ignore[misc]
    def transform(self, columns: Floats) -> Floats:
        return np.asarray(super().transform(columns)).clip(-_FURTHEST, _FURTHEST)
