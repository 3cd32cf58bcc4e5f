"""Trying a recipe's segment learners, each with each of its settings, on the same folds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline

from scoring.estimator import bounded
from scoring.learners import SEGMENT_LEARNERS
from scoring.learners.protocol import Learner, Method, Task
from scoring.learners.selectors import SELECTORS
from scoring.metrics import segment_figures
from scoring.recipes import Recipe
from scoring.splits import Folds
from scoring.values import Floats, Progress

_FEWEST_TO_TUNE = 300  # with fewer rows, the best setting is the luckiest one


@dataclass(frozen=True)
class Trial:
    recipe: str
    selector_name: str
    learner_name: str
    method: str  # both, with their settings
    learner: Learner  # not fitted
    unseen: Floats  # each row's prediction, from the folds that had not seen it
    rmse: float
    pearson: float | None


def search(
    recipe: Recipe,
    task: Task,
    problem: tuple[Floats, Floats, Floats],
    folds: Folds,
    progress: Progress,
) -> list[Trial]:
    """`problem` is where predictions start from, the columns, and the truth."""
    start, columns, truth = problem
    candidates, trials = list(_candidates(recipe, task)), []
    for done, (names, learner) in enumerate(candidates):
        predicted = start.copy()
        for fold, (seen, unseen) in enumerate(folds):
            progress((done + fold / len(folds)) / len(candidates))
            fitted = clone(learner).fit(columns[seen], (truth - start)[seen])
            predicted[unseen] += np.ravel(fitted.predict(columns[unseen]))
        figures = segment_figures(predicted := bounded(predicted), truth)
        rmse, pearson = figures["rmse"] or 0, figures["pearson"]
        trials.append(Trial(recipe.name, *names, learner, predicted, rmse, pearson))
    return trials


def _candidates(recipe: Recipe, task: Task) -> Iterator[tuple[tuple[str, str, str], Learner]]:
    for selector, learner in product(recipe.selectors, recipe.learners):
        selected = selector != "none"
        stages = [_settings(selector, SELECTORS[selector], task)] if selected else []
        seen = task._replace(names=()) if selected else task
        for steps in product(*stages, _settings(learner, SEGMENT_LEARNERS[learner], seen)):
            names, parts = zip(*steps, strict=True)
            yield (selector, learner, ", then ".join(names)), make_pipeline(*map(clone, parts))


def _settings(name: str, method: Method, task: Task) -> Iterator[tuple[str, Learner]]:
    grid = list(ParameterGrid(dict(method.grid)))
    for settings in grid if task.rows >= _FEWEST_TO_TUNE else grid[:1]:
        described = (f"{key.split('__')[-1]} {value}" for key, value in settings.items())
        yield ", ".join([name, *described]), method.make(task).set_params(**settings)
