"""A fitted recipe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from scoring.base.calibration import shipped_calibration
from scoring.estimator import Scale, make_estimates, primed
from scoring.intervals import Intervals
from scoring.layout import Layout
from scoring.learners.protocol import Learner
from scoring.recipes import CALIBRATED_FROM
from scoring.rows import Estimate, Row
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats
from scoring.wiring import Wiring

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Model:
    recipe: str
    method: str  # the segment learner that the search chose, with its settings
    pair: str
    seed: int
    target: str
    scale: Scale | None
    signals: dict[str, Signal]
    wiring: Wiring
    learners: dict[str, Learner]  # for "segments", and maybe "words", "gaps" and "verdict"
    intervals: Intervals
    word_threshold: float
    seen: frozenset[int]

    @property
    def needs_base(self) -> bool:
        return "base" in self.signals

    @property
    def calibrated(self) -> bool:
        return len(self.seen) >= CALIBRATED_FROM

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]:
        batches = (rows[at : at + _ROWS_AT_ONCE] for at in range(0, len(rows), _ROWS_AT_ONCE))
        return [each for batch in batches for each in self.predict(batch, self.measure(batch))]

    def measure(self, rows: Sequence[Row]) -> dict[str, Columns]:
        """Each signal's columns."""
        if self.needs_base:
            rows = primed(rows, shipped_calibration(self.pair))
        return {name: signal.measure(rows) for name, signal in self.signals.items()}

    def predict(self, rows: Sequence[Row], measured: Mapping[str, Columns]) -> list[Estimate]:
        layout = Layout(rows)
        columns = self.wiring.join(self.signals, measured, layout)
        words = risks(self.learners.get("words"), columns.words)
        gaps = risks(self.learners.get("gaps"), columns.gaps)
        start, segments = self.wiring.for_segments(columns, words, gaps, layout)
        hter = start + self.learners["segments"].predict(segments).ravel()
        estimates = make_estimates(rows, hter, words, gaps, self.intervals)
        if "verdict" not in self.learners:
            return estimates
        verdicts = zip(estimates, self.learners["verdict"].predict(segments), strict=True)
        return [replace(e, worth_editing=bool(worth and len(e.words))) for e, worth in verdicts]


def risks(learner: Learner | None, columns: Floats) -> Floats:
    """The chance of an edit at each word or gap. With no learner, it is the base model's."""
    if learner is None or not len(columns):
        return np.asarray(expit(columns[:, :1].ravel()), dtype=float)
    return np.asarray(learner.predict_proba(columns)[:, 1])
