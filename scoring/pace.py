"""How long post-editing takes, from a segment's length and its predicted HTER."""

from typing import NamedTuple

import numpy as np
import scipy  # which loads each of its parts on first use

from scoring.values import Floats

FEWEST_TIMED = 30
_LONGEST = 0.99  # the quantile of seconds a word past which someone was doing something else


class Pace(NamedTuple):
    """Seconds add up over segments, so a lane's time needs only its totals."""

    a_segment: float
    a_word: float
    a_changed_word: float  # on top of `a_word`
    usual_hter: float  # stands in where there is no estimate, or it is hidden
    measured: bool

    def seconds(self, segments: int, words: int, hter: float | None) -> float:
        changed = words * (self.usual_hter if hter is None else hter)
        return self.a_segment * segments + self.a_word * words + self.a_changed_word * changed


# 700 words an hour where a quarter of them change, and 300 where all have to be written.
ASSUMED = Pace(0, 2.86, 9.14, 0.25, measured=False)


def fit(words: Floats, hter: Floats, seconds: Floats) -> Pace:
    """Least squares with no negative cost. Long segments vary more, so they weigh less."""
    if len(seconds) < FEWEST_TIMED:
        return ASSUMED
    words = words.clip(1)
    seconds = np.minimum(seconds, words * np.quantile(seconds / words, _LONGEST))
    design = np.column_stack([np.ones_like(words), words, words * hter])
    costs = scipy.optimize.nnls(design / np.sqrt(words)[:, None], seconds / np.sqrt(words))[0]
    a_segment, a_word, a_changed_word = costs.tolist()
    return Pace(a_segment, a_word, a_changed_word, float(hter @ words / words.sum()), measured=True)
