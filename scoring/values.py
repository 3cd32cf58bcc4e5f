"""The numbers that every part passes around. Importing them loads no model library."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
NEGLIGIBLE = 0.002  # two nearly equal models can differ surely, and by nothing that matters
Progress = Callable[[float], None]  # is told the share that is done


def confidence_of(hter: float) -> int:
    return round(100 * (1 - hter))


def unreported(share: float) -> None:
    """The `Progress` that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one step of a longer job."""
    return lambda share: progress(start + (end - start) * share)
