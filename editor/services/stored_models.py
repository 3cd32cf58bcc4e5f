"""Model versions in and out of file storage."""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from editor.models import ModelVersion
from editor.scope import Scope
from scoring import folder
from scoring.base.calibration import shipped_calibration
from scoring.estimator import Estimator
from scoring.model import Model
from scoring.rows import Row


def store(version: ModelVersion, model: Model, rows: Mapping[Row, float]) -> None:
    """Keep the model, and the rows that can fit it again, with their cross-validated HTER."""
    with tempfile.TemporaryDirectory() as scratch:
        folder.save(model, Path(scratch) / "model")
        archive = shutil.make_archive(f"{scratch}/model", "zip", f"{scratch}/model")
        version.folder.save("", ContentFile(Path(archive).read_bytes()), save=False)
    texts = json.dumps([(row.source, row.draft, row.post_edit, hter) for row, hter in rows.items()])
    version.rows.save("", ContentFile(texts.encode()), save=False)
    version.trained_on = len(rows)
    version.save(update_fields=["folder", "rows", "trained_on"])


def estimator(version: ModelVersion | None, scope: Scope) -> Estimator:
    """A version's model or, for none, the base model."""
    return _load(version.folder.name) if version else shipped_calibration(scope.pair.code)


@lru_cache(maxsize=4)
def _load(name: str) -> Model:
    with default_storage.open(name) as file, tempfile.TemporaryDirectory() as scratch:
        zipfile.ZipFile(io.BytesIO(file.read())).extractall(scratch)
        return folder.load(Path(scratch))


@lru_cache(maxsize=2)
def cross_validated(rows_name: str) -> dict[tuple[str, str], float]:
    """For each source and draft that a version was fitted to: its HTER as predicted without it."""
    with default_storage.open(rows_name) as file:
        return {(source, draft): hter for source, draft, _, hter in json.load(file)}
