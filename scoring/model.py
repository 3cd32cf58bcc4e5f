"""A fitted recipe."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from scoring.base.calibration import shipped_calibration
from scoring.estimator import Scale, make_estimates, primed
from scoring.features import join
from scoring.intervals import Intervals
from scoring.layout import Layout
from scoring.learners.protocol import Learner
from scoring.recipes import CALIBRATED_FROM
from scoring.rows import Estimate, Row
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats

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
    learners: dict[str, Learner]  # for "segments" and, given post-edits, "words" and "gaps"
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
        layout, correcting = Layout(rows), corrects(self.signals)
        columns = join(measured.values(), layout, context=not correcting)
        words = risks(self.learners.get("words"), columns.words)
        gaps = risks(self.learners.get("gaps"), columns.gaps)
        start, segments = for_segments(columns, words, gaps, layout, correcting)
        hter = start + self.learners["segments"].predict(segments).ravel()
        return make_estimates(rows, hter, words, gaps, self.intervals)


def corrects(signals: Iterable[str]) -> bool:
    """Whether the first column at each level is another model's answer."""
    return next(iter(signals)) in ("base", "prior")


def risks(learner: Learner | None, columns: Floats) -> Floats:
    """The chance of an edit at each word or gap. With no learner, it is the base model's."""
    if learner is None or not len(columns):
        return np.asarray(expit(columns[:, :1].ravel()), dtype=float)
    return np.asarray(learner.predict_proba(columns)[:, 1])


def for_segments(
    columns: Columns, words: Floats, gaps: Floats, layout: Layout, correcting: bool
) -> tuple[Floats, Floats]:
    """Where the segment's learner starts from, and its columns.

    The many word labels inform the segment through the mean risks. A correction starts from the
    other model's HTER, moved by as much as its word risks have been.
    """
    means = [layout.mean(words), layout.gap_mean(gaps)]
    if not correcting:
        return np.zeros(len(layout.segments)), np.column_stack([columns.segments, *means])
    moved = [
        means[0] - layout.mean(risks(None, columns.words)),
        means[1] - layout.gap_mean(risks(None, columns.gaps)),
    ]
    return columns.segments[:, 0] + moved[0], np.column_stack([columns.segments, *moved])
