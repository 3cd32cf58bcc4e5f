"""Fitting recipes to rows, and keeping the one that does best on rows that it had not seen.

Every step learns from values that the step before gave for unseen rows: signals, then word risks,
then the segment's estimate, then its interval.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring import splits
from scoring.base.calibration import shipped_calibration
from scoring.cross_fitting import cross_fitted
from scoring.errors import MissingResourceError, ScoringError
from scoring.estimator import Scale, primed
from scoring.intervals import Intervals
from scoring.layout import Layout
from scoring.learners import WORD_LEARNERS
from scoring.learners.kernel import KernelSVC, implicit_columns
from scoring.learners.protocol import Learner, Task
from scoring.learners.shrunk import AnchoredLogistic
from scoring.learners.words import UsualRisk, unseen_risks
from scoring.metrics import (
    WORTH_EDITING_BELOW,
    Tags,
    best_threshold,
    gap_tags,
    lenient_word_tags,
    word_tags,
)
from scoring.model import Model, risks
from scoring.recipes import FEWEST_ROWS, RECIPES, Recipe
from scoring.resources import NO_RESOURCES, Resources
from scoring.rows import Row
from scoring.search import Trial, search
from scoring.signals import SIGNALS
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats, Indices, Progress, part_of, unreported
from scoring.wiring import Wiring

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    model: Model
    validated: dict[Row, float]  # each row's prediction, from the folds that had not seen it
    trials: list[Trial]  # the best first
    left_out: dict[str, str]  # the signals that lacked a resource, and what they said


def fit(
    rows: Sequence[Row],
    recipe: str | Recipe = "default",
    resources: Resources = NO_RESOURCES,
    *,
    target: str = "hter",
    seed: int = 0,
    progress: Progress = unreported,
) -> Model:
    """Fit a recipe to the rows' post-edits or, if `target` is "score", to their scores."""
    plan = RECIPES[recipe] if isinstance(recipe, str) else recipe
    outcome = compete(rows, [plan], resources, target=target, seed=seed, progress=progress)
    for name, why in outcome.left_out.items():
        log.warning("The %s signal is left out. %s", name, why)
    return outcome.model


def compete(
    rows: Sequence[Row],
    recipes: Sequence[Recipe],
    resources: Resources = NO_RESOURCES,
    *,
    target: str = "hter",
    seed: int = 0,
    progress: Progress = unreported,
) -> Outcome:
    """Try every recipe on the same folds, and keep the one with the lowest RMSE."""
    rows = [row for row in rows if row.draft_words]
    contest = _Contest(rows, recipes, resources, target, seed)
    entries = [
        contest.enter(recipe, part_of(progress, at / len(recipes), (at + 1) / len(recipes)))
        for at, recipe in enumerate(recipes)
    ]
    trials = sorted((trial for entry in entries for trial in entry.trials), key=lambda t: t.rmse)
    winner = next(entry for entry in entries if entry.recipe.name == trials[0].recipe)
    validated = dict(zip(rows, trials[0].unseen.tolist(), strict=True))
    return Outcome(contest.finish(winner, trials[0]), validated, trials, contest.left_out)


class _Entry(NamedTuple):
    recipe: Recipe
    signals: dict[str, Signal]
    wiring: Wiring
    learners: dict[str, Learner]
    word_threshold: float
    start: Floats
    columns: Floats
    trials: list[Trial]


class _Contest:
    """What the recipes share: the rows, their folds, and each signal's columns."""

    def __init__(
        self,
        rows: Sequence[Row],
        recipes: Sequence[Recipe],
        resources: Resources,
        target: str,
        seed: int,
    ) -> None:
        self.seen = frozenset(row.group for row in rows)
        if len(self.seen) < FEWEST_ROWS:
            raise ScoringError(
                f"Training needs at least {FEWEST_ROWS} different sources, "
                f"but there are {len(self.seen)}."
            )
        self.edited = all(row.post_edit is not None for row in rows)
        for recipe in recipes:
            if not (self.edited or recipe.needs_base):
                raise ScoringError(
                    f"The {recipe.name} recipe learns word risks from post-edits or references, "
                    "and some rows have neither. Add them, or use the default recipe."
                )
        self.scale: Scale | None
        self.truth, self.scale = _scores(rows) if target == "score" else (_hter(rows), None)
        needs_base = any(recipe.needs_base for recipe in recipes)
        self.rows = primed(rows, shipped_calibration(resources.pair)) if needs_base else rows
        self.resources, self.target, self.seed = resources.without(rows), target, seed
        self.folds, self.layout = splits.folds(rows), Layout(rows)
        self.signals: dict[str, Signal] = {}
        self.measured: dict[str, Columns] = {}
        self.left_out: dict[str, str] = {}

    def enter(self, recipe: Recipe, progress: Progress) -> _Entry:
        for done, name in enumerate(recipe.signals):
            share = 0.55 / len(recipe.signals)
            self._measure(
                name, name in recipe.optional, part_of(progress, done * share, (done + 1) * share)
            )
        signals = {name: self.signals[name] for name in recipe.signals if name in self.signals}
        if not (wiring := Wiring.of(recipe, signals)).segments:
            name = next(name for name in recipe.signals if name in self.left_out)
            raise ScoringError(
                f"The {recipe.name} recipe lacks its {name} signal. {self.left_out[name]}"
            )
        columns = wiring.join(signals, self.measured, self.layout)

        learners = {}
        if self.edited:
            language = self.resources.language("target")
            bad = lenient_word_tags(self.rows, language) if recipe.lenient else word_tags(self.rows)
            learners["words"], words = self._fit_risks(
                WORD_LEARNERS[recipe.word_learner].make(self._task(wiring.words)),
                (columns.words, bad, self.layout.words),
                part_of(progress, 0.55, 0.72),
            )
            learners["gaps"], gaps = self._fit_risks(
                WORD_LEARNERS[recipe.gap_learner].make(self._task(wiring.gaps)),
                (columns.gaps, gap_tags(self.rows), self.layout.gaps),
                part_of(progress, 0.72, 0.8),
            )
            threshold = best_threshold(words, bad)
        else:
            words, gaps = risks(None, columns.words), risks(None, columns.gaps)
            threshold = shipped_calibration(self.resources.pair).word_threshold

        start, segments = wiring.for_segments(columns, words, gaps, self.layout)
        task, problem = self._task(wiring.segments), (start, segments, self.truth)
        trials = search(recipe, task, problem, self.folds, part_of(progress, 0.8, 1))
        return _Entry(recipe, signals, wiring, learners, threshold, start, segments, trials)

    def finish(self, entry: _Entry, trial: Trial) -> Model:
        learners = {"segments": trial.learner.fit(entry.columns, self.truth - entry.start)}
        worth = self.truth < WORTH_EDITING_BELOW
        if entry.recipe.verdict and 0 < worth.sum() < len(worth):
            svm = KernelSVC(implicit_columns(entry.wiring.segments))
            learners["verdict"] = svm.fit(entry.columns, worth)
        return Model(
            recipe=entry.recipe.name,
            method=trial.method,
            pair=self.resources.pair,
            seed=self.seed,
            target=self.target,
            scale=self.scale,
            signals=entry.signals,
            wiring=entry.wiring,
            learners=entry.learners | learners,
            intervals=Intervals.fit(trial.unseen, self.truth),
            word_threshold=entry.word_threshold,
            seen=self.seen,
        )

    def _measure(self, name: str, optional: bool, progress: Progress) -> None:
        progress(0)
        if name in self.signals:
            return
        try:
            signal = SIGNALS[name](self.resources).fit(self.rows, self.truth)
            self.measured[name] = cross_fitted(signal, self.rows, self.truth, self.folds, progress)
        except MissingResourceError as missing:
            if not optional:
                self.left_out[name] = str(missing)
        else:
            self.signals[name] = signal

    def _task(self, names: Sequence[str]) -> Task:
        return Task(self.seed, len(self.seen), names)

    def _fit_risks(
        self, learner: Learner, problem: tuple[Floats, Tags, Indices], progress: Progress
    ) -> tuple[Learner, Floats]:
        """The fitted learner, and each word's or gap's risk from the folds that had not seen it."""
        columns, tags, owners = problem
        held_out = [np.isin(owners, unseen) for _, unseen in self.folds]
        if any(np.ptp(tags[~held].astype(int)) == 0 for held in held_out):
            learner = _for_one_kind(learner)
        if hasattr(learner, "fit_on_folds"):
            return learner, learner.fit_on_folds(columns, tags, held_out, progress)
        return learner, unseen_risks(learner, columns, tags, held_out, progress)


def _for_one_kind(learner: Learner) -> Learner:
    """Where words are all good, or gaps never filled, most classifiers refuse to be fitted."""
    return learner if isinstance(learner, AnchoredLogistic) else UsualRisk()


def _hter(rows: Sequence[Row]) -> Floats:
    hter = np.array([row.label.hter for row in rows])
    if np.ptp(hter) == 0:
        raise ScoringError(
            f"Every row has an HTER of {hter[0]:g}, so nothing tells good drafts from bad. "
            "Check that the post-edits belong to these drafts and are not copies of them."
        )
    return hter


def _scores(rows: Sequence[Row]) -> tuple[Floats, Scale]:
    scores = np.array([row.score for row in rows], dtype=float)
    scale = Scale(float(scores.min()), float(scores.max()))
    if scale.worst == scale.best:
        raise ScoringError("Every row has the same score, so nothing tells good drafts from bad.")
    return scale.effort(scores), scale
