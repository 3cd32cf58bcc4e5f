"""What was found about a model version, put into words and pictures."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from editor.models import Label, ModelVersion
from scoring.values import NEGLIGIBLE


class Measure(NamedTuple):
    key: str
    meaning: str
    name: str
    best: Callable[[list[float]], float] | None = None


class Cell(NamedTuple):
    value: float | None
    interval: list[float] | None
    standing: str  # of the candidate against this model: "better" or "worse" if it is significant


MEASURES = (
    Measure("mae", "Usual error of an estimate", "MAE, lower is better", min),
    Measure("rmse", "Error, counting large ones more", "RMSE, lower is better", min),
    Measure("pearson", "Follows the real effort", "Pearson, higher is better", max),
    Measure("spearman", "Ranks segments in the right order", "Spearman, higher is better", max),
    Measure("word_mcc", "Finds the words that change", "Word MCC, higher is better", max),
    Measure("word_f1_bad", "Catches bad words", "F1, higher is better", max),
    Measure("verdict_accuracy", "Tells what is worth post-editing", "Accuracy of the SVM"),
    Measure("majority_accuracy", "Always giving the usual answer would", "Accuracy"),
    Measure("coverage", "Real effort is inside the interval", "Coverage, 0.8 is right"),
    Measure("mean_predicted", "Mean effort predicted", "HTER"),
    Measure("mean_actual", "Mean real effort", "HTER"),
)
CLEANING_STEPS = {
    "empty": "Empty source, draft or post-edit",
    "duplicates": "Duplicates",
    "near-duplicates": "Near-duplicates, which differ only in case, numbers or punctuation",
    "wrong-language": "Source or post-edit in another language",
    "misaligned": "Post-edits that do not belong to their source",
    "outliers": "Outliers in length",
}
_RMSE, _MOST_TRIALS = MEASURES[1], 12


def explain(version: ModelVersion) -> dict[str, Any]:
    findings: dict[str, Any] = version.findings
    if not findings:
        return {}
    models = findings["models"]
    names = [str(version), *(model["name"] for model in models[1:])]
    lead = models[1]["lead"]["rmse"] if models[1:] else None
    measured = [measure for measure in MEASURES if measure.key in models[0]["figures"]]
    correlations = findings["correlations"]
    return findings | {
        "verdict": _standing(_RMSE, models[1]) or "unclear" if models[1:] else "alone",
        "change": " and ".join(map(_in_points, lead or [])),
        "names": names,
        "table": [(measure, [_cell(measure, model) for model in models]) for measure in measured],
        "plots": [
            (name, list(zip(m["predicted"], findings["actual"], strict=True)), m["calibration"])
            for name, m in zip(names, models, strict=True)
        ],
        "curve": _curve(findings.get("curve", [])),
        "trials": findings.get("trials", [])[:_MOST_TRIALS],
        "more_trials": len(findings.get("trials", [])[_MOST_TRIALS:]),
        "importance": _bars(findings["importance"]),
        "correlations": list(zip(correlations["names"], correlations["matrix"], strict=True)),
        "misses": _misses(dict(findings["misses"])),
    }


def cleaning(version: ModelVersion) -> list[tuple[str, str, int]]:
    steps = (step for step in CLEANING_STEPS if step in version.removed)
    return [(step, CLEANING_STEPS[step], len(version.removed[step])) for step in steps]


def labels_of(ids: list[int]) -> QuerySet[Label]:
    """Those that have been changed or deleted since are gone."""
    return Label.objects.filter(pk__in=ids).order_by("pk")


def _misses(predicted: dict[int, float]) -> list[tuple[Label, float]]:
    found = labels_of(list(predicted)).in_bulk()
    return [(found[pk], hter) for pk, hter in predicted.items() if pk in found]


def _standing(measure: Measure, model: dict[str, Any]) -> str:
    low, high = model["lead"].get(measure.key) or (0, 0)
    if low <= 0 <= high or max(abs(low), abs(high)) < NEGLIGIBLE:
        return ""
    return "better" if (low > 0) == (measure.best is max) else "worse"


def _cell(measure: Measure, model: dict[str, Any]) -> Cell:
    interval = model["intervals"].get(measure.key)
    return Cell(model["figures"].get(measure.key), interval, _standing(measure, model))


def _in_points(change: float) -> str:
    return f"{abs(100 * change):.1f} points {'larger' if change > 0 else 'smaller'}"


def _curve(points: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """With places from 0 to 100. The sizes grow by a factor, so they are spaced evenly."""
    errors = [point["rmse"] for point in points]
    if len(points) < 2:
        return []
    span = max(max(errors) - min(errors), 0.01)
    return [
        point | {"x": 100 * at // (len(points) - 1), "y": round(40 * (max(errors) - error) / span)}
        for at, (point, error) in enumerate(zip(points, errors, strict=True))
    ]


def _bars(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    longest = max(1e-6, *(line["rmse"] for line in lines))
    return [line | {"share": max(line["rmse"], 0) / longest} for line in lines]
