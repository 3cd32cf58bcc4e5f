"""Making a backup while people work. It is the installation as it was at one moment."""

import json
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from editor import backups
from editor.errors import RefusedError
from editor.models import EstimateRequest, Worker

_TRIES = 3
# These rows belong to running processes, and the texts of an estimate are never kept.
_PASSING = (EstimateRequest, Worker)
# Django's own transactions would hold SQLite's write lock, and give PostgreSQL no snapshot.
_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}


def write(path: Path) -> None:
    """The file appears only when it is whole, and only its owner can read it."""
    if path.exists():
        raise RefusedError(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise RefusedError(f"There is no folder {path.parent}. Make it first.")
    manifest = {"format": backups.FORMAT, "migration": _migration(), "key": settings.SECRET_KEY}
    for _ in range(_TRIES):
        with NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
            partial = Path(file.name)
        try:
            with ZipFile(partial, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
                archive.writestr(backups.MANIFEST, json.dumps(manifest))
                if missing := _copy_files(archive):  # deleted since the snapshot was taken
                    continue
                for model in backups.tables(apps):
                    with archive.open(backups.table_name(model), "w", force_zip64=True) as table:
                        _copy_rows(model, table)
            partial.rename(path)
            return
        finally:
            partial.unlink(missing_ok=True)
    raise RefusedError(f"The stored file {missing} is missing, so no backup was made.")


def _migration() -> str:
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes(backups.APP)
    if executor.migration_plan(newest):
        raise RefusedError("There is no database of this version of Emendo here. Start it first.")
    return str(newest[0][1])


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _copy_files(archive: ZipFile) -> str:
    """Returns the name of the first that is missing, if one is."""
    for name in set(backups.stored_files(apps)):
        try:
            stored = default_storage.open(name)
        except FileNotFoundError:
            return name
        with stored, archive.open(f"files/{name}", "w", force_zip64=True) as copy:
            shutil.copyfileobj(stored, copy)
    return ""


def _copy_rows(model: Any, table: IO[bytes]) -> None:
    names = [field.attname for field in model._meta.concrete_fields if not field.generated]
    encode = json.JSONEncoder(default=_as_text).encode
    table.write(f"{encode(names)}\n".encode())
    if model in _PASSING:
        return
    for row in model._base_manager.order_by("pk").values_list(*names).iterator():
        table.write(f"{encode(row)}\n".encode())


def _as_text(value: object) -> str:
    """As its field's `to_python` reads it."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
