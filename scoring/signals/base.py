"""The base model's output as a signal."""

from scoring.base.calibration import SUMMARY_NAMES, reading_of, shipped_calibration, summary
from scoring.rows import Row
from scoring.signals.protocol import Evidence, Signal


class Base(Signal):
    """The first column at each level is the base model's own answer, which learners can keep to."""

    segment_names = ("hter", *SUMMARY_NAMES)
    word_names = ("logit",)
    gap_names = ("logit",)

    def evidence(self, row: Row) -> Evidence:
        hter, words, gaps = shipped_calibration(self.resources.pair).apply(row)
        return Evidence((hter, *summary(reading_of(row))), (words,), (gaps,))
