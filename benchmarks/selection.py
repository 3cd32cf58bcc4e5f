"""Whether the draft with the lowest estimate needs less editing than the best engine's does."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
from scipy.stats import bootstrap
from sklearn.model_selection import GroupKFold

from benchmarks import harness
from benchmarks.harness import Results
from benchmarks.methods import Methods, chosen_hter
from scoring import splits
from scoring.base.calibration import shipped_calibration
from scoring.estimator import primed
from scoring.fitting import fit
from scoring.resources import Resources
from scoring.rows import Row
from scoring.values import Floats, Indices

Unit = Callable[[Row], Hashable]  # what stays together in a fold, and in a resample

# Each set's file, pair, kind of answer, unit and number of folds.
SETS: dict[str, tuple[str, str, str, Unit, int]] = {
    "iwslt": ("iwslt-ted-pe/en-de.iwslt16", "en-de", "hter", lambda row: row.document, 5),
    "flores": ("flores-engines/en-el.dev", "en-el", "reference", lambda row: row.group, 2),
}


def cross_validated(
    rows: Sequence[Row], resources: Resources, target: str, unit: Unit, folds: int
) -> dict[Row, float]:
    estimates: dict[Row, float] = {}
    for _, unseen in GroupKFold(folds).split(rows, groups=[unit(row) for row in rows]):
        test = [rows[at] for at in unseen]
        model = fit(splits.apart_from(test, rows), "default", resources, target=target)
        estimates |= {row: e.hter for row, e in zip(test, model.estimate(test), strict=True)}
    return estimates


def compared(rows: Sequence[Row], costs: dict[str, Callable[[Row], float]], unit: Unit) -> Results:
    """Each way of choosing against the engine that is best in hindsight, with a 95% interval."""
    engines = sorted({row.engine for row in rows})
    chosen = {name: np.array(chosen_hter(rows, cost)) for name, cost in costs.items()}
    for engine in engines:
        chosen[engine] = np.array(
            chosen_hter(rows, {r: r.engine != engine for r in rows}.__getitem__)
        )
    best = min((chosen[engine] for engine in engines), key=np.mean)
    units = list({(row.document, row.source): str(unit(row)) for row in rows}.values())
    numbers = np.unique(units, return_inverse=True)[1]
    figures = {}
    for name, found in chosen.items():
        figures[name] = {"hter": found.mean(), "less the best engine's": (found - best).mean()}
        if name in costs:
            figures[name] |= _interval(found - best, numbers)
    return figures


def _interval(differences: Floats, units: Indices) -> Results:
    sums, sizes = np.bincount(units, differences), np.bincount(units)
    low, high = bootstrap(
        (sums, sizes),
        lambda sums, sizes, axis: sums.sum(axis) / sizes.sum(axis),
        paired=True,
        method="percentile",
        rng=0,
    ).confidence_interval
    return {"from": float(low), "to": float(high)}


def measured(methods: Methods, name: str) -> Results:
    file, pair, target, unit, folds = SETS[name]
    rows = methods.rows(file, target)
    base = zip(rows, primed(rows, shipped_calibration(pair)), strict=True)
    costs: dict[str, Callable[[Row], float]] = {
        "chosen, default recipe": cross_validated(
            rows, methods.corpus(pair), target, unit, folds
        ).__getitem__,
        "chosen, base model": {row: e.prior.hter for row, e in base if e.prior}.__getitem__,
        "a random draft": lambda row: 0,
        "the best draft in hindsight": lambda row: row.label.hter,
    }
    return compared(rows, costs, unit)


def main() -> None:
    options = harness.parser(__doc__, list(SETS)).parse_args()
    methods = Methods(options.shared)
    harness.show({name: measured(methods, name) for name in options.only or SETS}, options.json)


if __name__ == "__main__":
    main()
