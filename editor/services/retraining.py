"""The worker's part of retraining: fit a recipe, and compare it on rows that no version saw."""

from collections.abc import Sequence
from typing import Any

from editor.errors import RefusedError
from editor.models import Label, ModelVersion
from editor.services import base_model, jobs, stored_models, versions
from scoring import metrics
from scoring.estimator import Estimator
from scoring.fitting import fit
from scoring.recipes import RECIPES
from scoring.rows import Row
from scoring.signals.protocol import Resources

BASE = "The base model"
_HOLD_OUT_ONE_IN = 5
_FEWEST_HELD_OUT = 5
_MOST_PLOTTED = 400


def retrain(pk: int) -> None:
    jobs.run(ModelVersion.objects.filter(pk=pk), _train)


def is_held_out(row: Row) -> bool:
    """Decided by the source alone, so a row held out from one version is held out from all."""
    return row.group % _HOLD_OUT_ONE_IN == 0


def _train(version: ModelVersion) -> None:
    scope = version.scope
    labels = Label.objects.filter(**scope.fields).order_by("pk")
    rows = [Row(*t) for t in dict.fromkeys(labels.values_list("source", "draft", "post_edit"))]
    held_out = [row for row in rows if is_held_out(row)]
    training = [row for row in rows if not is_held_out(row)]
    if len(held_out) < _FEWEST_HELD_OUT:
        raise RefusedError("Too few different sources are left to test on. Add more labels.")

    live = versions.live(scope)
    rivals = {str(live or BASE): stored_models.estimator(live, scope)}
    rivals.setdefault(BASE, stored_models.estimator(None, scope))
    needs_base = RECIPES[version.recipe].needs_base
    if needs_base or base_model.installed():
        version.report(0, "Reading the labels with the base model")
        to_read = rows if needs_base else held_out
        base_model.read(scope.client_id, to_read, lambda done: version.report(0.6 * done))
    else:
        rivals = {name: rival for name, rival in rivals.items() if not rival.needs_base}

    version.report(0.6, "Fitting the model")
    validated: dict[Row, float] = {}
    model = fit(
        training,
        version.recipe,
        Resources(scope.pair.code),
        seed=version.seed,
        progress=lambda done: version.report(0.6 + 0.35 * done),
        validated=validated.update,
    )
    version.report(0.95, "Comparing")
    stored_models.store(version, model, validated)
    # Measured as it will be used: loaded back from storage.
    contenders = {str(version): stored_models.estimator(version, scope), **rivals}
    version.comparison = _compare(contenders, held_out)
    version.save(update_fields=["comparison"])


def _compare(contenders: dict[str, Estimator], rows: Sequence[Row]) -> dict[str, Any]:
    """The first contender is the new version, and the second, if any, was live."""
    estimates = [model.estimate(rows) for model in contenders.values()]
    return {
        "rows": len(rows),
        "gain": metrics.rmse_gain(rows, estimates[1], estimates[0]) if estimates[1:] else None,
        "actual": [round(row.label.hter, 3) for row in rows[:_MOST_PLOTTED]],
        "models": [
            {
                "name": name,
                "figures": metrics.evaluate(rows, found, model.word_threshold),
                "predicted": [round(estimate.hter, 3) for estimate in found[:_MOST_PLOTTED]],
            }
            for (name, model), found in zip(contenders.items(), estimates, strict=True)
        ],
    }
