"""From the base model's raw output to estimates, with no local training."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from scoring.base.reading import Reading
from scoring.base.shipping import manifest
from scoring.errors import ScoringError
from scoring.estimator import make_estimates
from scoring.intervals import Intervals
from scoring.layout import Layout
from scoring.numbers import changed_numbers
from scoring.rows import Estimate, Row
from scoring.values import Floats

ANY_PAIR = ""
SUMMARY_NAMES = ("raw_hter", "doubt", "mean_word_risk", "mean_gap_risk")
_CHANGED_NUMBER_LOGIT = 1.1  # a risk of only 75%, since "1970s" for "the 70s" looks changed too


def sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def logits(rows: Sequence[Row]) -> tuple[Floats, Floats]:
    """The readings' logits for words and for gaps, each running on across rows."""
    readings = [reading_of(row) for row in rows]
    return (
        np.concatenate([each.word_logits for each in readings], dtype=float),
        np.concatenate([each.gap_logits for each in readings], dtype=float),
    )


def summary(rows: Sequence[Row]) -> Floats:
    """What each reading says about the whole segment. Each number rises as the draft gets worse."""
    layout, (words, gaps) = Layout(rows), logits(rows)
    own = [(each.hter, 1 - each.assessment) for each in map(reading_of, rows)]
    return np.column_stack([own, layout.mean(sigmoid(words)), layout.gap_mean(sigmoid(gaps))])


@dataclass(frozen=True)
class Calibration:
    """Straight lines from a reading to HTER and to word and gap logits, fitted on dev rows.

    Each line is its weights, then its intercept.
    """

    segments: Sequence[float]
    words: Sequence[float]
    gaps: Sequence[float]
    intervals: Intervals
    word_threshold: float

    needs_base, calibrated, target, scale, seen = True, False, "hter", None, frozenset[int]()

    def apply(self, rows: Sequence[Row]) -> tuple[Floats, Floats, Floats]:
        """The rows' HTER, their word risks and their gap risks."""
        layout, (word_logits, gap_logits) = Layout(rows), logits(rows)
        read = self.words[0] * word_logits + self.words[1]
        words = sigmoid(_doubting_numbers(rows, layout, read))
        more_edits = layout.mean(words - sigmoid(read))
        return (
            summary(rows) @ self.segments[:-1] + self.segments[-1] + more_edits,
            words,
            sigmoid(self.gaps[0] * gap_logits + self.gaps[1]),
        )

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]:
        return make_estimates(rows, *self.apply(rows), self.intervals) if rows else []


def _doubting_numbers(rows: Sequence[Row], layout: Layout, read: Floats) -> Floats:
    """The encoder barely tells 1987 from 1978, so numbers are compared by rule."""
    changed = [
        at
        for row, first in zip(rows, layout.starts, strict=True)
        for start, end in changed_numbers(row.source, row.draft)
        for at, (a, b) in enumerate(row.draft_words.spans, first)
        if a < end and b > start
    ]
    doubted = read.copy()
    doubted[changed] = read[changed].clip(min=_CHANGED_NUMBER_LOGIT)
    return doubted


def reading_of(row: Row) -> Reading:
    if row.reading is None:
        raise ScoringError("The base model has not read this row yet.")
    return row.reading


@cache
def shipped_calibration(pair: str = ANY_PAIR) -> Calibration:
    """The calibration for a pair such as "ro-en", or the general one if it has none of its own."""
    calibrations = manifest()["calibrations"]
    found = calibrations.get(pair, calibrations[ANY_PAIR])
    return Calibration(**found | {"intervals": Intervals(**found["intervals"])})
