"""The worker's part of a model version: clean the labels, fit or load a model, and judge it."""

from functools import partial

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import ModelVersion
from editor.services import (
    base_model,
    candidates,
    corpus_reading,
    jobs,
    labels,
    plans,
    stored_models,
    versions,
)
from editor.services.training_rows import LabelRows
from scoring import diagnosis, retraining, splits
from scoring.cleaning import clean
from scoring.comparison import objection
from scoring.estimator import Estimator
from scoring.recipes import RECIPES
from scoring.rows import Row
from scoring.values import part_of

LIVE, BASE = "The live model", "The base model"
_FILLED = ("folder", "rows", "trained_on", "recipe", "needs_base", "rival", "findings", "objection")


def make_version(pk: int) -> None:
    jobs.run(ModelVersion.objects.filter(pk=pk), _make)
    candidates.settle(pk)


def _make(version: ModelVersion) -> None:
    version.rival = versions.live(version.scope)
    (_load if version.uploaded_as else _train)(version)
    version.objection = objection(version.findings) if version.findings else "It was not measured."
    version.save(update_fields=_FILLED)


def _train(version: ModelVersion) -> None:
    scope, options = version.scope, version.options
    instead = options.get("learners", ()), options.get("selectors", ())
    recipes = [RECIPES[name].combined(*instead) for name in options["recipes"]]
    found, rows = _clean_rows(version)
    own = [row for row in rows if found.client(row) == scope.client_id]
    if len(own) < candidates.FEWEST_LABELS:  # the pool has to stand in for this client
        own = rows
    if len(own) < candidates.FEWEST_LABELS // 2:
        raise RefusedError(f"Cleaning left only {len(own)} labels. Its report is below.")
    _read(version, found, rows, wanted=any(recipe.needs_base for recipe in recipes))
    with corpus_reading.resources(scope) as resources:
        candidate = retraining.retrain(
            own,
            recipes,
            resources,
            _rivals(version),
            others=[] if own is rows else [r for r in rows if found.client(r) != scope.client_id],
            adapting=plans.of(scope).adapt,
            seed=version.seed,
            steps=lambda done, step: version.report(0.4 + 0.55 * done, step),
        )
        version.report(0.95, "Storing the model")
        stored_models.store(version, candidate.outcome)
    model = stored_models.load(version)  # it has to load as it will be used
    version.recipe, version.needs_base = model.recipe, model.needs_base
    version.findings = candidate.report | {"misses": _by_id(found, candidate.misses)}


def _load(version: ModelVersion) -> None:
    version.report(0, "Opening the model")
    scope, model = version.scope, stored_models.load(version)
    if model.pair and scope.pair.contradicts(pair := Pair(*model.pair.split("-", 1))):
        raise RefusedError(f"This model is for {pair}, not {scope.pair}.")
    if model.target != "hter":
        raise RefusedError(f"This model was fitted to {model.target}s. Train one on post-edits.")
    version.recipe, version.needs_base = model.recipe[:40], model.needs_base
    version.trained_on = len(model.seen)
    trial = [Row("A first trial.", "A first trial.")]
    if model.needs_base:
        base_model.encoder().read(trial)
    model.estimate(trial)

    found, rows = _clean_rows(version)
    _read(version, found, rows, wanted=model.needs_base)
    rivals = _rivals(version)
    held_out = retraining.unseen_by([model, *rivals.values()], rows)
    if len(held_out) >= retraining.FEWEST_HELD_OUT:
        version.report(0.6, "Comparing")
        older = splits.apart_from(held_out, rows) if plans.of(scope).adapt else []
        misses = _by_id(found, diagnosis.worst_misses(model, held_out))
        version.findings = retraining.judge(model, rivals, older, held_out) | {"misses": misses}


def _clean_rows(version: ModelVersion) -> tuple[LabelRows, list[Row]]:
    version.report(0, "Cleaning the labels")
    found = LabelRows(labels.included(version.scope, version.pooled.all()))
    read = partial(base_model.read, version.client_id) if base_model.installed() else None
    outliers, progress = version.options.get("outliers", False), part_of(version.report, 0, 0.1)
    cleaned = clean(found.rows, version.scope.pair.code, read, outliers, progress)
    version.removed = {step: found.ids(rows) for step, rows in cleaned.removed.items()}
    version.save(update_fields=["removed"])
    return found, cleaned.kept


def _read(version: ModelVersion, found: LabelRows, rows: list[Row], wanted: bool) -> None:
    """The rivals need the base model too, if it is there."""
    if wanted or base_model.installed():
        version.report(0.1, "Reading the labels with the base model")
        found.read(rows, part_of(version.report, 0.1, 0.4))


def _rivals(version: ModelVersion) -> dict[str, Estimator]:
    named = {LIVE: version.rival, BASE: None}
    if not version.rival and not plans.of(version.scope).adapt:
        del named[LIVE]
    usable = (
        (name, stored_models.estimator(versions.Scores(rival), version.scope))
        for name, rival in named.items()
    )
    return {name: model for name, model in usable if base_model.installed() or not model.needs_base}


def _by_id(found: LabelRows, misses: list[tuple[Row, float]]) -> list[tuple[int, float]]:
    return [(found.ids([row])[0], predicted) for row, predicted in misses]
