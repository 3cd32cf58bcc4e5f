"""Promises about segments that go out unedited: finding a threshold for one, and watching it.

A miss is a segment that needed more than a light edit. A promise bounds the share of misses among
the segments whose confidence is at or above a threshold.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy  # which loads each of its parts on first use
from numpy.typing import NDArray

Counts = NDArray[np.int64]
THRESHOLDS = 101  # one for each confidence
DOUBT = 0.1  # the chance that a derived promise is false
FALSE_ALARMS = 0.05  # the chance that a true promise is ever called broken

_USUAL_SHARE = 0.2  # of all labels, above a threshold that keeps a promise
_FEWEST_TO_RULE_OUT, _MOST_WORTH_COLLECTING = 100, 5000
_WORSE_ODDS = np.array([[2.0], [4.0]])
_EVEN_CHANCE_BY = 30  # audits, by which a break is as likely to have begun as not


class Tally(NamedTuple):
    """For each threshold: the labels at or above it, and the misses among them."""

    labels: Counts
    misses: Counts


class Finding(NamedTuple):
    """A threshold, or about how many more labels would find one. With neither, none exists."""

    threshold: int | None = None
    more_labels: int | None = None


def tally(confidence: Counts, missed: NDArray[np.bool_], counts_from: Counts | int = 0) -> Tally:
    """Count labels. Each counts at the thresholds from its `counts_from` up to its confidence."""
    start = np.minimum(counts_from, confidence + 1)

    def count(chosen: NDArray[np.bool_]) -> Counts:
        entering, leaving = (
            np.bincount(at[chosen], minlength=THRESHOLDS + 1) for at in (start, confidence + 1)
        )
        return np.cumsum(entering - leaving)[:THRESHOLDS]

    return Tally(count(np.ones_like(missed)), count(missed))


def counts_from(chance: float, floors: NDArray[np.float64], lot: float) -> int:
    """The lowest threshold at which a label counts, so that those counted had equal chances.

    `floors` has, for each threshold, the least chance of any segment at or above it in the label's
    document, and `lot` is uniform in [0, 1). Keeping the label with chance floor / `chance` is
    rejection sampling: unlike weighting, it leaves the binomial test exact.
    """
    return int(np.searchsorted(floors, lot * chance, side="right"))


def derive(counted: Tally, rate: float) -> Finding:
    """The lowest threshold that keeps the miss rate to `rate`, by Learn then Test.

    Thresholds are tried from the top with an exact binomial test, until one fails (Angelopoulos et
    al. 2021). The first is chosen by the number of labels alone, never by their misses: the test
    is too weak on a handful, and one failure ends the search.
    """
    labels, misses = counted
    fewest, total = _labels_to_pass(rate, 0), labels[0]
    first = max(fewest, min(_labels_to_pass(rate, 0.6 * rate), _USUAL_SHARE * total))
    passes = scipy.special.bdtr(misses, labels, rate) <= DOUBT
    threshold = None
    for at in range(np.flatnonzero(labels >= first).max(initial=-1), -1, -1):
        if not passes[at]:
            break
        threshold = at
    return Finding(threshold, _more_labels(counted, rate) if threshold is None else None)


def _labels_to_pass(rate: float, true_rate: float) -> int:
    """The fewest labels that pass the test when they miss at `true_rate`."""

    def passes(size: int) -> bool:
        return bool(
            scipy.special.betaincinv(true_rate * size + 1, (1 - true_rate) * size, 1 - DOUBT)
            <= rate
        )

    return bisect_left(range(10**6), True, lo=1, key=passes)


def _more_labels(counted: Tally, rate: float) -> int | None:
    """If new labels are like the best of those so far, or with hardly any, as usual."""
    total, fewest = int(counted.labels[0]), _labels_to_pass(rate, 0)
    if total * _USUAL_SHARE < fewest:
        best_fifth = np.flatnonzero(counted.labels >= total * _USUAL_SHARE)[-1]
        low, _ = interval(counted.misses[best_fifth], counted.labels[best_fifth])
        if total >= _FEWEST_TO_RULE_OUT and low > rate:
            return None
        wanted = _labels_to_pass(rate, rate / 2) / _USUAL_SHARE
    else:
        enough = counted.labels >= fewest
        labels, misses = counted.labels[enough], counted.misses[enough]
        best = np.argmin(misses / labels)
        if (seen := (misses[best] + 0.5) / (labels[best] + 1)) >= rate:
            return None
        wanted = total * max(1.25, _labels_to_pass(rate, seen) / labels[best])
    more = int(10 * np.ceil((wanted - total) / 10))
    return more if more <= max(total, _MOST_WORTH_COLLECTING) else None


def interval(misses: float, labels: float) -> tuple[float, float]:
    """A 90% interval for a miss rate (Clopper and Pearson 1934)."""
    low = scipy.special.betaincinv(misses, labels - misses + 1, DOUBT / 2) if misses else 0
    high = (
        scipy.special.betaincinv(misses + 1, labels - misses, 1 - DOUBT / 2)
        if misses < labels
        else 1
    )
    return float(low), float(high)


def expected_misses(misses: int, labels: int, segments: float) -> list[int] | None:
    """Among so many new segments: the likeliest number, then a 90% range.

    Both the labels and the new segments are samples, so the range is that of a smaller one.
    """
    if not (labels and segments):
        return None
    rate, size = misses / labels, 1 / (1 / labels + 1 / segments)
    return [round(segments * each) for each in (rate, *interval(rate * size, size))]


def broken_at(missed: Sequence[bool], rate: float) -> int | None:
    """The number of audits after which the promise is shown to be broken, if it is.

    This bets on misses, at two stakes and from every starting point, so a long good run does not
    hide a later fall (an e-detector: Shin, Ramdas and Rinaldo 2023). While the promise holds, the
    bets are fair or losing, and by Ville's inequality they ever reach twenty times their stake with
    a chance of 5% at most.
    """
    worse = _WORSE_ODDS * rate / (1 - rate + _WORSE_ODDS * rate)
    stakes = (worse - rate) / (rate * (1 - rate))
    gains = np.log1p(stakes * (np.array(missed) - rate))
    growth = gains.cumsum(axis=1)
    turn = np.arange(len(missed)) + _EVEN_CHANCE_BY
    placed = np.log(_EVEN_CHANCE_BY / (turn * (turn + 1.0)))  # they sum to 1 over all time
    wealth = growth + np.logaddexp.accumulate(placed - (growth - gains), axis=1)
    alarms = np.flatnonzero(
        scipy.special.logsumexp(wealth, axis=0, b=1 / len(stakes)) >= -np.log(FALSE_ALARMS)
    )
    return int(alarms[0]) + 1 if len(alarms) else None


def fall_began(missed: Sequence[bool], rate: float) -> int:
    """The index of the audit from which misses have run furthest ahead of the promise."""
    return int(np.r_[0, np.cumsum(np.array(missed[:-1]) - rate)].argmin())
