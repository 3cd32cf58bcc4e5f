"""How good estimates are, against what people really did."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from scoring.rows import Estimate, Row
from scoring.values import Floats

Figures = dict[str, float | None]
Tags = NDArray[np.bool_]
_THRESHOLDS = np.arange(0.1, 0.71, 0.02).round(2)
_RESAMPLES = 1000


def word_tags(rows: Sequence[Row]) -> Tags:
    return np.array([tag for row in rows for tag in row.label.words], dtype=bool)


def gap_tags(rows: Sequence[Row]) -> Tags:
    return np.array([tag for row in rows for tag in row.label.gaps], dtype=bool)


def pearson(first: Floats, second: Floats) -> float | None:
    """None where it is undefined, as when every value is the same."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(np.corrcoef(first, second)[0, 1])


def segment_figures(predicted: Floats, truth: Floats) -> Figures:
    return {
        "pearson": pearson(predicted, truth),
        "spearman": pearson(rankdata(predicted), rankdata(truth)),
        "mae": float(np.abs(predicted - truth).mean()),
        "rmse": float(np.sqrt(np.square(predicted - truth).mean())),
        "mean_predicted": float(predicted.mean()),
        "mean_actual": float(truth.mean()),
    }


def word_figures(marked: Tags, bad: Tags) -> Figures:
    if not len(bad):
        return {"word_mcc": None, "word_f1_bad": None}
    kept, false_alarms, missed, caught = np.bincount(2 * bad + marked, minlength=4)
    margins = np.array([kept + false_alarms, missed + caught, kept + missed, false_alarms + caught])
    scale = np.sqrt(margins.astype(float).prod())
    return {
        "word_mcc": float((kept * caught - false_alarms * missed) / scale) if scale else 0.0,
        "word_f1_bad": float(2 * caught / max(2 * caught + false_alarms + missed, 1)),
    }


def word_level(rows: Sequence[Row], estimates: Sequence[Estimate], threshold: float) -> Figures:
    """The word figures, over the rows that have a post-edit."""
    edited = [(r, e) for r, e in zip(rows, estimates, strict=True) if r.post_edit is not None]
    marked = np.array([risk > threshold for _, estimate in edited for risk in estimate.words])
    return word_figures(marked, word_tags([row for row, _ in edited]))


def best_threshold(risks: Floats, bad: Tags) -> float:
    """The risk above which calling words bad gives the highest MCC."""
    return float(max(_THRESHOLDS, key=lambda at: word_figures(risks > at, bad)["word_mcc"] or 0))


def coverage(estimates: Sequence[Estimate], truth: Floats) -> float:
    """The share of true values inside their intervals."""
    inside = [e.low <= value <= e.high for e, value in zip(estimates, truth, strict=True)]
    return float(np.mean(inside))


def evaluate(rows: Sequence[Row], estimates: Sequence[Estimate], word_threshold: float) -> Figures:
    """Every figure, for rows with post-edits."""
    truth = np.array([row.label.hter for row in rows])
    return {
        **segment_figures(np.array([estimate.hter for estimate in estimates]), truth),
        **word_level(rows, estimates, word_threshold),
        "coverage": coverage(estimates, truth),
    }


def rmse_gain(
    rows: Sequence[Row], old: Sequence[Estimate], new: Sequence[Estimate]
) -> tuple[float, float]:
    """A 90% interval for how much lower the new RMSE is: a paired bootstrap over sources."""
    truth = np.array([row.label.hter for row in rows])
    groups = np.unique([row.group for row in rows], return_inverse=True)[1]
    sizes = np.bincount(groups)
    squared = np.array(
        [np.bincount(groups, np.square([e.hter for e in side] - truth)) for side in (old, new)]
    )
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sizes), size=len(sizes)) for _ in range(_RESAMPLES))
    rmse = np.sqrt([squared[:, draw].sum(axis=1) / sizes[draw].sum() for draw in draws])
    low, high = np.quantile(rmse[:, 0] - rmse[:, 1], [0.05, 0.95])
    return float(low), float(high)
