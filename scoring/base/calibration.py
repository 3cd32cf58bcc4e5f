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
from scoring.numbers import changed_numbers
from scoring.rows import Estimate, Row
from scoring.values import Floats

ANY_PAIR = ""
SUMMARY_NAMES = ("raw_hter", "doubt", "mean_word_risk", "mean_gap_risk")
_CHANGED_NUMBER_LOGIT = 1.1  # a risk of only 75%, since "1970s" for "the 70s" looks changed too


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def summary(reading: Reading) -> tuple[float, ...]:
    """What a reading says about the whole segment. Each number rises as the draft gets worse."""
    words, gaps = (
        sigmoid(part.astype(float)) for part in (reading.word_logits, reading.gap_logits)
    )
    return reading.hter, 1 - reading.assessment, words.sum() / max(len(words), 1), gaps.mean()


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

    def apply(self, row: Row) -> tuple[float, Floats, Floats]:
        reading = reading_of(row)
        read = self.words[0] * reading.word_logits.astype(float) + self.words[1]
        words = _doubting_numbers(row, read)
        more_edits = (sigmoid(words) - sigmoid(read)).sum() / max(len(words), 1)
        return (
            float(np.dot(self.segments, (*summary(reading), 1)) + more_edits),
            words,
            self.gaps[0] * reading.gap_logits.astype(float) + self.gaps[1],
        )

    def estimate(self, rows: Sequence[Row]) -> list[Estimate]:
        if not rows:
            return []
        hter, words, gaps = zip(*(self.apply(row) for row in rows), strict=True)
        word_risks, gap_risks = sigmoid(np.concatenate(words)), sigmoid(np.concatenate(gaps))
        return make_estimates(rows, np.array(hter), word_risks, gap_risks, self.intervals)


def _doubting_numbers(row: Row, logits: Floats) -> Floats:
    """The encoder barely tells 1987 from 1978, so numbers are compared by rule."""
    logits = logits.copy()
    for start, end in changed_numbers(row.source, row.draft):
        at = [n for n, (a, b) in enumerate(row.draft_words.spans) if a < end and b > start]
        logits[at] = logits[at].clip(min=_CHANGED_NUMBER_LOGIT)
    return logits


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
