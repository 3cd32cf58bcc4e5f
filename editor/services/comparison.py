"""A model version's measured comparison, put into words and pictures."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Measure(NamedTuple):
    key: str
    meaning: str
    name: str
    best: Callable[[list[float]], float] | None


MEASURES = (
    Measure("mae", "Usual error of an estimate", "MAE, lower is better", min),
    Measure("rmse", "Error, counting large ones more", "RMSE, lower is better", min),
    Measure("pearson", "Follows the real effort", "Pearson, higher is better", max),
    Measure("spearman", "Ranks segments in the right order", "Spearman, higher is better", max),
    Measure("word_mcc", "Finds the words that change", "Word MCC, higher is better", max),
    Measure("word_f1_bad", "Catches bad words", "F1, higher is better", max),
    Measure("coverage", "Real effort is inside the interval", "Coverage, 0.8 is right", None),
    Measure("mean_predicted", "Mean effort predicted", "HTER", None),
    Measure("mean_actual", "Mean real effort", "HTER", None),
)


def explain(comparison: dict[str, Any]) -> dict[str, Any]:
    models = comparison["models"]
    return {
        "rows": comparison["rows"],
        "verdict": _verdict(comparison["gain"]),
        "change": " and ".join(map(_in_points, comparison["gain"] or [])),
        "names": [model["name"] for model in models],
        "table": [(measure, _cells(measure, models)) for measure in MEASURES],
        "plots": [
            (model["name"], list(zip(model["predicted"], comparison["actual"], strict=True)))
            for model in models[:2]
        ],
    }


def _verdict(gain: list[float] | None) -> str:
    """From the bootstrap interval of the fall in RMSE."""
    if gain is None:
        return "alone"
    low, high = gain
    return "better" if low > 0 else "worse" if high < 0 else "unclear"


def _in_points(gain: float) -> str:
    return f"{abs(100 * gain):.1f} points {'smaller' if gain > 0 else 'larger'}"


def _cells(measure: Measure, models: list[dict[str, Any]]) -> list[tuple[float | None, bool]]:
    values = [model["figures"][measure.key] for model in models]
    known = [value for value in values if value is not None]
    best = measure.best(known) if measure.best and len(set(known)) > 1 else None
    return [(value, value is not None and value == best) for value in values]
