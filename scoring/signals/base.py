"""An earlier model's estimate as a signal. Recipes that start with one learn only to correct it."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from scoring.base.calibration import SUMMARY_NAMES, summary
from scoring.estimator import unbounded
from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal, prior_of
from scoring.values import Floats

_SUREST = 1e-5


class Prior(Signal):
    """The first column at each level is that model's own answer."""

    segment_names: tuple[str, ...] = ("hter",)
    word_names = ("logit",)
    gap_names = ("logit",)

    def measure(self, rows: Sequence[Row]) -> Columns:
        priors = [prior_of(row) for row in rows]
        return Columns(
            np.array([[unbounded(prior.hter)] for prior in priors]),
            _logits([prior.words for prior in priors]),
            _logits([prior.gaps for prior in priors]),
        )


class Base(Prior):
    segment_names = ("hter", *SUMMARY_NAMES)

    def measure(self, rows: Sequence[Row]) -> Columns:
        found = super().measure(rows)
        return found._replace(segments=np.hstack([found.segments, summary(rows)]))


def _logits(risks: list[Floats]) -> Floats:
    return np.asarray(logit(np.concatenate(risks).clip(_SUREST, 1 - _SUREST))[:, None])
