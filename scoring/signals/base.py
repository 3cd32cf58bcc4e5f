"""An earlier model's estimate as a signal. Recipes that start with one learn only to correct it."""

from scipy.special import logit

from scoring.base.calibration import SUMMARY_NAMES, reading_of, summary
from scoring.estimator import unbounded
from scoring.rows import Row
from scoring.signals.protocol import Evidence, RowSignal, prior_of

_SUREST = 1e-5


class Prior(RowSignal):
    """The first column at each level is that model's own answer."""

    segment_names: tuple[str, ...] = ("hter",)
    word_names = ("logit",)
    gap_names = ("logit",)

    def evidence(self, row: Row) -> Evidence:
        prior = prior_of(row)
        words, gaps = (logit(each.clip(_SUREST, 1 - _SUREST)) for each in (prior.words, prior.gaps))
        return Evidence((unbounded(prior.hter),), (words,), (gaps,))


class Base(Prior):
    segment_names = ("hter", *SUMMARY_NAMES)

    def evidence(self, row: Row) -> Evidence:
        found = super().evidence(row)
        return found._replace(segment=(*found.segment, *summary(reading_of(row))))
