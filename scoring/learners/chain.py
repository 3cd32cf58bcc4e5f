"""Inference in a linear chain of good and bad words."""

from typing import Any

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def forward_backward(scores: Any, opens: Any, coupling: float) -> tuple[float, Any, float]:
    """The log partition, each word's chance of being bad, and the expected pairs of bad words.

    A labelling scores the sum of its bad words' `scores`, plus `coupling` for each two in a row.
    `opens` marks each sentence's first word.
    """
    size, bonus, log_partition, pairs = len(scores), np.exp(coupling), 0.0, 0.0
    ahead = np.empty(size)  # the chance of being bad, given the words up to here
    for at in range(size):
        before = 0.0 if opens[at] else ahead[at - 1]
        bad = np.exp(min(scores[at], 50.0)) * (1 - before + before * bonus)
        ahead[at] = bad / (1 + bad)
        log_partition += np.log1p(bad)
    risks = ahead.copy()
    for at in range(size - 2, -1, -1):
        if not opens[at + 1]:
            both = risks[at + 1] * ahead[at] * bonus / (1 - ahead[at] + ahead[at] * bonus)
            risks[at] = both + (1 - risks[at + 1]) * ahead[at]
            pairs += both
    return log_partition, risks, pairs
