"""The numbers that every part passes around. Importing them loads no model library."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def confidence_of(hter: float) -> int:
    return round(100 * (1 - hter))
