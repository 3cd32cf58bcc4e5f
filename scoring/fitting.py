"""Fitting a recipe to rows."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict

from scoring.base.calibration import shipped_calibration
from scoring.errors import ScoringError
from scoring.estimator import Scale, bounded
from scoring.features import Folds, Indices, Layout, cross_fitted, join, split
from scoring.intervals import Intervals
from scoring.learners import SEGMENT_LEARNERS, WORD_LEARNERS, Learner
from scoring.metrics import Tags, best_threshold, gap_tags, word_tags
from scoring.model import Model, risks, with_risks
from scoring.recipes import FEWEST_ROWS, RECIPES
from scoring.rows import Row
from scoring.signals import SIGNALS
from scoring.signals.protocol import MissingResourceError, Resources
from scoring.values import Floats

log = logging.getLogger(__name__)


def fit(
    rows: Sequence[Row],
    recipe: str = "default",
    resources: Resources = Resources(),  # noqa: B008
    *,
    target: str = "hter",
    seed: int = 0,
    progress: Callable[[float], None] = lambda share: None,
    validated: Callable[[dict[Row, float]], None] = lambda predictions: None,
) -> Model:
    """Fit a recipe to the rows' post-edits or, if `target` is "score", to their scores.

    Every step learns from values that the step before gave for rows it had not seen: signals,
    then word risks, then the segment's estimate, then its interval. `validated` is given each row's
    prediction from the folds that had not seen it.
    """
    plan = RECIPES[recipe]
    rows = [row for row in rows if row.draft_words]
    seen = frozenset(row.group for row in rows)
    if len(seen) < FEWEST_ROWS:
        raise ScoringError(
            f"Training needs at least {FEWEST_ROWS} different sources, but there are {len(seen)}."
        )
    edited = all(row.post_edit is not None for row in rows)
    if not (edited or plan.needs_base):
        raise ScoringError(
            f"The {recipe} recipe learns word risks from post-edits or references, and some rows "
            "have neither. Add them, or use the default recipe."
        )
    truth, scale = _scores(rows) if target == "score" else (_hter(rows), None)
    folds, layout = split(rows, seed), Layout(rows)

    signals, parts = {}, []
    for done, name in enumerate(plan.signals):
        progress(0.1 + 0.5 * done / len(plan.signals))
        try:
            signal = SIGNALS[name](resources).fit(rows)
        except MissingResourceError as missing:
            log.warning("%s It is left out.", missing)
        else:
            signals[name] = signal
            parts.append(cross_fitted(signal, rows, folds))
    columns = join(parts, layout)

    progress(0.6)
    learners = {}
    if edited:
        word_learner, tags = WORD_LEARNERS[plan.word_learner](seed, len(seen)), word_tags(rows)
        word_risks = _unseen_risks(word_learner, columns.words, tags, layout.words, folds)
        word_threshold = best_threshold(word_risks, tags)
        learners["words"] = clone(word_learner).fit(columns.words, tags)
        learners["gaps"] = clone(word_learner).fit(columns.gaps, gap_tags(rows))
    else:
        word_risks = risks(None, columns.words)
        word_threshold = shipped_calibration(resources.pair).word_threshold

    progress(0.9)
    learner = SEGMENT_LEARNERS[plan.segment_learner](seed, len(seen))
    segments = with_risks(columns.segments, word_risks, layout)
    unseen = bounded(cross_val_predict(learner, segments, truth, cv=folds))
    validated(dict(zip(rows, unseen.tolist(), strict=True)))
    learners["segments"] = learner.fit(segments, truth)
    return Model(
        recipe=recipe,
        pair=resources.pair,
        seed=seed,
        target=target,
        scale=scale,
        signals=signals,
        learners=learners,
        intervals=Intervals.fit(unseen, truth),
        word_threshold=word_threshold,
        seen=seen,
    )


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


def _unseen_risks(
    learner: Learner, columns: Floats, tags: Tags, owners: Indices, folds: Folds
) -> Floats:
    found = np.empty(len(tags))
    for _, unseen in folds:
        held = np.isin(owners, unseen)
        found[held] = risks(clone(learner).fit(columns[~held], tags[~held]), columns[held])
    return found
