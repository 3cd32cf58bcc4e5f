"""What a model rests on, and where it fails: all measured on rows that it did not see."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from scoring import metrics
from scoring.errors import ScoringError
from scoring.model import Model
from scoring.rows import Row
from scoring.signals.protocol import Columns
from scoring.values import Progress, part_of

_MOST_CORRELATED, _WORST = 8, 10
_SMALLEST_FIT, _LARGEST_FIT, _MOST_FITS = 40, 4000, 3


def importance(model: Model, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """How much worse the model does with each signal's columns held at their means."""
    measured = model.measure(rows)

    def figures(columns: Mapping[str, Columns]) -> tuple[float, float]:
        found = metrics.evaluate(rows, model.predict(rows, columns), model.word_threshold)
        return found["rmse"] or 0, found["word_mcc"] or 0

    (rmse, mcc), lines = figures(measured), []
    for name, columns in measured.items():
        muted = Columns(*(np.broadcast_to(level.mean(axis=0), level.shape) for level in columns))
        without = figures(measured | {name: muted})
        lines.append({"signal": name, "rmse": without[0] - rmse, "word_mcc": mcc - without[1]})
    return sorted(lines, key=lambda line: -line["rmse"])


def correlations(model: Model, rows: Sequence[Row]) -> dict[str, Any]:
    """Pearson's r among real HTER and the columns that follow it most, two at most of a signal."""
    truth = np.array([row.label.hter for row in rows])
    found, used = [], {name for name in model.wiring.segments if ".kernel_" not in name}
    for signal, columns in model.measure(rows).items():
        every = zip(model.signals[signal].segment_names, columns.segments.T, strict=True)
        named = [pair for pair in every if f"{signal}.{pair[0]}" in used]
        strengths = (
            (abs(metrics.pearson(values, truth) or 0), f"{signal}: {name}", values)
            for name, values in named
        )
        found += sorted(strengths, key=lambda each: -each[0])[:2]
    strongest = sorted(found, key=lambda each: -each[0])[:_MOST_CORRELATED]
    series = {"real HTER": truth} | {name.replace("_", " "): v for _, name, v in strongest}
    return {
        "names": list(series),
        "matrix": [[metrics.pearson(a, b) for b in series.values()] for a in series.values()],
    }


def word_thresholds(model: Model, rows: Sequence[Row]) -> list[dict[str, float]]:
    risks = np.concatenate([estimate.words for estimate in model.estimate(rows)])
    return metrics.along_the_threshold(risks, metrics.word_tags(rows))


def worst_misses(model: Model, rows: Sequence[Row]) -> list[tuple[Row, float]]:
    predicted = zip(rows, (estimate.hter for estimate in model.estimate(rows)), strict=True)
    return sorted(predicted, key=lambda pair: -abs(pair[0].label.hter - pair[1]))[:_WORST]


def learning_curve(
    refit: Callable[[Sequence[Row], Progress], Model],
    training: Sequence[Row],
    held_out: Sequence[Row],
    progress: Progress,
) -> list[dict[str, Any]]:
    """The recipe's figures when it is fitted to only the newest rows, the fewest first."""
    step = 2 if len(training) < _LARGEST_FIT // 4 else 4
    largest = min(len(training) // step, _LARGEST_FIT)
    sizes = [size for n in range(_MOST_FITS) if (size := largest // step**n) >= _SMALLEST_FIT]
    points, done = [], 0
    for size in reversed(sizes):
        share = part_of(progress, done / sum(sizes), (done := done + size) / sum(sizes))
        try:
            model = refit(training[-size:], share)
        except ScoringError:  # so few rows may be too alike to learn from
            continue
        figures = metrics.evaluate(held_out, model.estimate(held_out), model.word_threshold)
        points.append({"rows": size, "rmse": figures["rmse"], "pearson": figures["pearson"]})
    return points
