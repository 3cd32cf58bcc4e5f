"""A fitted recipe."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from scoring.estimator import Scale, make_estimates
from scoring.features import Layout, join
from scoring.intervals import Intervals
from scoring.learners import Learner
from scoring.recipes import CALIBRATED_FROM, RECIPES
from scoring.rows import Estimate, Row
from scoring.signals.protocol import Signal
from scoring.values import Floats

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Model:
    recipe: str
    pair: str
    seed: int
    target: str
    scale: Scale | None
    signals: dict[str, Signal]
    learners: dict[str, Learner]  # for "segments" and, given post-edits, "words" and "gaps"
    intervals: Intervals
    word_threshold: float
    seen: frozenset[int]

    @property
    def needs_base(self) -> bool:
        return RECIPES[self.recipe].needs_base

    @property
    def calibrated(self) -> bool:
        return len(self.seen) >= CALIBRATED_FROM

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]:
        estimates = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[start : start + _ROWS_AT_ONCE]
            layout = Layout(batch)
            columns = join((signal.measure(batch) for signal in self.signals.values()), layout)
            words = risks(self.learners.get("words"), columns.words)
            gaps = risks(self.learners.get("gaps"), columns.gaps)
            hter = self.learners["segments"].predict(with_risks(columns.segments, words, layout))
            estimates += make_estimates(batch, hter, words, gaps, self.intervals)
        return estimates


def risks(learner: Learner | None, columns: Floats) -> Floats:
    """The chance of an edit at each word or gap. With no learner, it is the base model's."""
    if learner is None or not len(columns):
        return np.asarray(expit(columns[:, 0]), dtype=float)
    return np.asarray(learner.predict_proba(columns)[:, 1])


def with_risks(segments: Floats, word_risks: Floats, layout: Layout) -> Floats:
    """Add the mean word risk, through which the many word labels inform the segment."""
    return np.column_stack([segments, layout.mean(word_risks)])
