"""Comparing a candidate with its rivals on rows that none of them saw."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scoring import metrics, splits
from scoring.estimator import Estimator
from scoring.metrics import Figures
from scoring.rows import Estimate, Row
from scoring.values import NEGLIGIBLE, Indices

FIGURES = ("pearson", "spearman", "mae", "rmse", "word_mcc", "word_f1_bad")
FEWEST_TO_TRUST = 30  # rows: a bootstrap of fewer gives intervals that are too narrow
_ALL_REWRITTEN = 0.85
_RESAMPLES, _TAILS = 500, (0.05, 0.95)
_MOST_PLOTTED, _BANDS, _ROWS_A_BAND = 400, 8, 15
Interval = tuple[float, float] | None


def compare(contenders: Mapping[str, Estimator], rows: Sequence[Row]) -> dict[str, Any]:
    """Plain data. The first contender is the candidate, and the second, if any, is live.

    `intervals` hold 90% of a bootstrap over documents, and `lead` holds the same for the
    candidate's figure less that contender's, on the same draws.
    """
    blocks = splits.blocks(rows)
    members = [np.flatnonzero(blocks == block) for block in range(blocks.max() + 1)]
    lots = np.random.default_rng(0).integers(len(members), size=(_RESAMPLES, len(members)))
    draws = [np.concatenate([members[block] for block in lot]) for lot in lots]
    truth = np.array([row.label.hter for row in rows])
    plotted = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_PLOTTED)).astype(int)
    models, resampled = [], []
    for name, model in contenders.items():
        estimates = model.estimate(rows)
        predicted = np.array([estimate.hter for estimate in estimates])
        resampled.append(_resample(rows, estimates, model.word_threshold, draws))
        bands = np.array_split(predicted.argsort(), np.clip(len(rows) // _ROWS_A_BAND, 1, _BANDS))
        models.append(
            {
                "name": name,
                "figures": metrics.evaluate(rows, estimates, model.word_threshold),
                "intervals": {key: _interval(resampled[-1][key]) for key in FIGURES},
                "lead": {key: _interval(resampled[0][key] - resampled[-1][key]) for key in FIGURES},
                "predicted": predicted[plotted].round(3).tolist(),
                "calibration": [(predicted[band].mean(), truth[band].mean()) for band in bands],
            }
        )
    return {
        "rows": len(rows),
        "blocks": len(members),
        "actual": truth[plotted].round(3).tolist(),
        "models": models,
    }


def objection(comparison: Mapping[str, Any]) -> str:
    """Why the candidate may not be promoted without a person's say. Empty if it may."""
    candidate, *rivals = comparison["models"]
    if not rivals:
        return "There was no live model to compare it with."
    live = rivals[0]
    if comparison["rows"] < FEWEST_TO_TRUST:
        return f"It was measured on fewer than {FEWEST_TO_TRUST} labels."
    if candidate["figures"]["mean_actual"] > _ALL_REWRITTEN:
        return "Nearly every word of the labels was changed, as if they belong to other drafts."
    low, high = live["lead"]["rmse"]
    if high >= 0 or low > -NEGLIGIBLE:
        return "Its error is not significantly lower than the live model's."
    if (candidate["figures"]["word_mcc"] or 0) < (live["figures"]["word_mcc"] or 0):
        return "It finds the words that change less well than the live model."
    if not candidate["intervals"]["pearson"] or candidate["intervals"]["pearson"][0] <= 0:
        return "Its estimates do not follow the real effort."
    return ""


def _resample(
    rows: Sequence[Row], estimates: Sequence[Estimate], threshold: float, draws: list[Indices]
) -> dict[str, Any]:
    predicted = np.array([estimate.hter for estimate in estimates])
    truth = np.array([row.label.hter for row in rows])
    outcomes = np.array(
        [
            metrics.outcomes(estimate.words > threshold, np.array(row.label.words))
            for row, estimate in zip(rows, estimates, strict=True)
        ]
    )
    found: list[Figures] = [
        metrics.segment_figures(predicted[draw], truth[draw])
        | metrics.figures_of_outcomes(outcomes[draw].sum(axis=0))
        for draw in draws
    ]
    return {key: np.array([figures[key] for figures in found], dtype=float) for key in FIGURES}


def _interval(values: Any) -> Interval:
    """None if the figure is undefined in many draws."""
    if np.isnan(values).mean() > _TAILS[0]:
        return None
    low, high = np.nanquantile(values, _TAILS)
    return float(low), float(high)
