"""How good estimates are, against what people really did."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from scoring.labels import lenient_tags
from scoring.rows import Estimate, Row
from scoring.values import Floats, Indices
from scoring.vocabulary import stemmer

Figures = dict[str, float | None]
Tags = NDArray[np.bool_]
WORTH_EDITING_BELOW = 0.5  # effort: the middle of a scale of scores, and of HTER
_THRESHOLDS = np.arange(0.1, 0.71, 0.02).round(2)


def word_tags(rows: Sequence[Row]) -> Tags:
    return np.array([tag for row in rows for tag in row.label.words], dtype=bool)


def lenient_word_tags(rows: Sequence[Row], language: str) -> Tags:
    """A word whose stem is still there counts as good."""
    stem = stemmer(language)
    stems = ([list(map(stem, w.folded)) for w in (r.draft_words, r.post_edit_words)] for r in rows)
    return np.array([tag for pair in stems for tag in lenient_tags(*pair)], dtype=bool)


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
    return figures_of_outcomes(outcomes(marked, bad))


def outcomes(marked: Tags, bad: Tags) -> Indices:
    """How many words were rightly left, wrongly marked, missed and caught."""
    return np.bincount(2 * bad.astype(int) + marked.astype(int), minlength=4)


def figures_of_outcomes(counts: Indices) -> Figures:
    if not counts.any():
        return {"word_mcc": None, "word_f1_bad": None}
    kept, false_alarms, missed, caught = counts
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


def along_the_threshold(risks: Floats, bad: Tags) -> list[dict[str, float]]:
    """Precision, recall and F for bad words, and F for good ones, above each risk."""
    lines = []
    for threshold in np.arange(0.1, 0.95, 0.1).round(1).tolist():
        kept, false_alarms, missed, caught = outcomes(risks > threshold, bad).tolist()
        lines.append(
            {
                "threshold": threshold,
                "precision": caught / max(caught + false_alarms, 1),
                "recall": caught / max(caught + missed, 1),
                "f_bad": 2 * caught / max(2 * caught + false_alarms + missed, 1),
                "f_good": 2 * kept / max(2 * kept + false_alarms + missed, 1),
            }
        )
    return lines


def verdict_figures(estimates: Sequence[Estimate], effort: Floats) -> Figures:
    """How often "worth post-editing or not" is right, for a model that says."""
    if any(estimate.worth_editing is None for estimate in estimates):
        return {}
    worth = effort < WORTH_EDITING_BELOW
    return {
        "verdict_accuracy": float(np.mean(worth == [each.worth_editing for each in estimates])),
        "majority_accuracy": float(max(worth.mean(), 1 - worth.mean())),
    }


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
        **verdict_figures(estimates, truth),
    }
