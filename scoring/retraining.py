"""From clean labels to a candidate, and the report by which it is judged."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring import diagnosis, splits
from scoring.adaptation import Adapted, adapt
from scoring.comparison import compare
from scoring.errors import ScoringError
from scoring.estimator import Estimator
from scoring.fitting import Outcome, compete
from scoring.model import Model
from scoring.recipes import Recipe
from scoring.resources import Resources
from scoring.rows import Row
from scoring.values import part_of

FEWEST_HELD_OUT = 5
Steps = Callable[[float, str], None]  # is told the share that is done, and what is going on


@dataclass(frozen=True)
class Candidate:
    outcome: Outcome
    report: dict[str, Any]  # plain data, which holds none of the rows' text
    misses: list[tuple[Row, float]]


def retrain(
    rows: Sequence[Row],
    recipes: Sequence[Recipe],
    resources: Resources,
    rivals: Mapping[str, Estimator],
    *,
    others: Sequence[Row] = (),
    adapting: bool = True,
    seed: int = 0,
    steps: Steps = lambda share, step: None,
) -> Candidate:
    """Fit to `others` and the older `rows`, and measure on the newest. The first rival is live."""
    held_out = unseen_by(rivals.values(), rows)
    if len(held_out) < FEWEST_HELD_OUT:
        raise ScoringError(
            "The live model has seen nearly all of the newest labels, so too few are left to "
            "compare on. Retrain when there are more."
        )
    own = splits.apart_from(held_out, rows)
    training, resources = [*splits.apart_from(held_out, others), *own], resources.without(held_out)
    fitting = part_of(lambda share: steps(share, "Fitting"), 0, 0.65)
    outcome = compete(training, recipes, resources, seed=seed, progress=fitting)
    best = outcome.trials[0]
    winner = next(recipe for recipe in recipes if recipe.name == best.recipe)
    winner = winner.combined([best.learner_name], [best.selector_name])

    steps(0.65, "Comparing")
    report = judge(outcome.model, rivals, own if adapting else (), held_out)
    curve = diagnosis.learning_curve(
        lambda part, told: compete(part, [winner], resources, seed=seed, progress=told).model,
        training,
        held_out,
        part_of(lambda share: steps(share, "Drawing the learning curve"), 0.8, 1),
    )
    figures = report["models"][0]["figures"]
    curve.append({"rows": len(training), "rmse": figures["rmse"], "pearson": figures["pearson"]})
    trials = [
        {"recipe": each.recipe, "method": each.method, "rmse": each.rmse, "pearson": each.pearson}
        for each in outcome.trials
    ]
    report |= {"curve": curve, "trials": trials, "left_out": outcome.left_out}
    return Candidate(outcome, report, diagnosis.worst_misses(outcome.model, held_out))


def unseen_by(models: Iterable[Estimator], rows: Sequence[Row]) -> list[Row]:
    """The newest rows that none of these models was fitted to."""
    seen = frozenset[int]().union(*(model.seen for model in models))
    return splits.hold_out(rows, seen) if rows else []


def judge(
    model: Model, rivals: Mapping[str, Estimator], older: Sequence[Row], held_out: Sequence[Row]
) -> dict[str, Any]:
    """The live model competes as people meet it: following the `older` labels by itself."""
    contenders = {"Candidate": model, **rivals}
    for name, live in list(rivals.items())[:1]:
        if correction := adapt(live, older):
            contenders[name] = Adapted(live, correction.model)
    return compare(contenders, held_out) | {
        "following": any(isinstance(each, Adapted) for each in contenders.values()),
        "importance": diagnosis.importance(model, held_out),
        "thresholds": diagnosis.word_thresholds(model, held_out),
        "ranking": getattr(model.learners.get("words"), "ranking_", []),
        "correlations": diagnosis.correlations(model, held_out),
    }
