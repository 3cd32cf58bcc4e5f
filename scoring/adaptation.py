"""Following a client's newest edits: a light correction on top of whichever model is live."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.estimator import Estimator, Scale, primed
from scoring.fitting import Outcome, compete
from scoring.model import Model
from scoring.recipes import ADAPTED_FROM, ADAPTED_WINDOW, CALIBRATED_FROM, DEFAULT, SEVERAL_ENGINES
from scoring.rows import Estimate, Row

_FULL = replace(
    DEFAULT, name="adapted", uses=("prior", *DEFAULT.uses[1:]), optional=SEVERAL_ENGINES
)
_LEVEL = replace(DEFAULT, name="levelled", uses=("prior",), optional=())
_TOLERATED = 1.02  # times the live model's RMSE


@dataclass(frozen=True)
class Adapted:
    inner: Estimator
    correction: Model

    target = "hter"

    @property
    def scale(self) -> Scale | None:
        return None

    @property
    def seen(self) -> frozenset[int]:
        return self.inner.seen | self.correction.seen

    @property
    def calibrated(self) -> bool:
        return len(self.seen) >= CALIBRATED_FROM

    @property
    def needs_base(self) -> bool:
        return self.inner.needs_base or "likeness" in self.correction.signals

    @property
    def word_threshold(self) -> float:
        return self.correction.word_threshold

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]:
        return self.correction.estimate(primed(rows, self.inner))


def adapt(live: Estimator, rows: Sequence[Row]) -> Outcome | None:
    """Fit a correction to the newest rows that `live` has not seen, if they are enough.

    Only the level is corrected if more did harm in cross-validation.
    """
    seen = live.seen
    rows = [row for row in rows if row.group not in seen and row.draft_words][-ADAPTED_WINDOW:]
    if len({row.group for row in rows}) < ADAPTED_FROM or len({r.label.hter for r in rows}) == 1:
        return None
    rows = primed(rows, live)
    full = compete(rows, [_FULL])
    errors = [row.prior.hter - row.label.hter for row in rows if row.prior]
    harmless = full.trials[0].rmse <= _TOLERATED * np.sqrt(np.mean(np.square(errors)))
    return full if harmless else compete(rows, [_LEVEL])
