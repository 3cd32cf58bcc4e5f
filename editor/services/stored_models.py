"""Models in and out of file storage."""

import json
from functools import lru_cache

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from editor.models.model_version import Fitted
from editor.scope import Scope
from editor.services.versions import Scores
from scoring import archive
from scoring.adaptation import Adapted
from scoring.base.calibration import shipped_calibration
from scoring.estimator import Estimator
from scoring.fitting import Outcome
from scoring.model import Model


def store(fitted: Fitted, outcome: Outcome) -> None:
    """Write the model, and its rows with their cross-validated HTER. The caller saves `fitted`."""
    fitted.folder.save("", ContentFile(archive.pack(outcome.model)), save=False)
    rows = [
        (row.source, row.draft, hter, row.post_edit, row.document)
        for row, hter in outcome.validated.items()
    ]
    fitted.rows.save("", ContentFile(json.dumps(rows, ensure_ascii=False).encode()), save=False)
    fitted.trained_on = len(rows)


def estimator(scores: Scores, scope: Scope) -> Estimator:
    model = load(scores.version) if scores.version else shipped_calibration(scope.pair.code)
    return Adapted(model, load(scores.adaptation)) if scores.adaptation else model


def load(fitted: Fitted) -> Model:
    return _load(fitted.folder.name)


def cross_validated(scores: Scores) -> dict[tuple[str, str], float]:
    """For each source and draft that was fitted to: its HTER as predicted without it."""
    return _cross_validated(*(each.rows.name for each in scores if each and each.rows))


@lru_cache(maxsize=6)
def _load(name: str) -> Model:
    with default_storage.open(name) as file:
        return archive.unpack(file.read())


@lru_cache(maxsize=2)
def _cross_validated(*names: str) -> dict[tuple[str, str], float]:
    found = {}
    for name in names:
        with default_storage.open(name) as file:
            found.update({(source, draft): hter for source, draft, hter, *_ in json.load(file)})
    return found
