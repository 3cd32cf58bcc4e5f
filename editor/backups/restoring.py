"""Restoring a backup into an installation that holds nothing yet."""

import json
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from editor import backups, bulk
from editor.errors import RefusedError
from editor.models import User

_BATCH = 1000


def restore(path: Path) -> str:
    """Returns the secret key that the backup's engine keys are encrypted with.

    The rows go into the tables as they were when it was made, and are then migrated.
    """
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise RefusedError("This installation is in use. Restore into a new, empty one.")
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(backups.MANIFEST))
            then, loader = (backups.APP, manifest["migration"]), MigrationLoader(None)
            if manifest["format"] != backups.FORMAT or then not in loader.graph.nodes:
                raise RefusedError("A newer Emendo made this backup. Upgrade first.")
            call_command("migrate", *then, verbosity=0)
            _load(archive, loader.project_state(then).apps)
    except (BadZipFile, KeyError, ValueError) as error:
        raise RefusedError(f"{path} is damaged, or is no backup of Emendo.") from error
    call_command("migrate", verbosity=0)
    return str(manifest["key"])


@transaction.atomic
def _load(archive: ZipFile, apps: Any) -> None:
    models = backups.tables(apps)
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {model._meta.db_table}")  # what a first start has left
            with archive.open(backups.table_name(model)) as table:
                _load_rows(cursor, model, table)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    for name in backups.stored_files(apps):
        default_storage.delete(name)  # an interrupted attempt's
        with archive.open(f"files/{name}") as file:
            default_storage.save(name, File(file))


def _load_rows(cursor: Any, model: Any, table: IO[bytes]) -> None:
    fields = [model._meta.get_field(name) for name in json.loads(table.readline())]
    database = cursor.db
    while lines := list(islice(table, _BATCH)):
        rows = [
            [
                field.get_db_prep_save(field.to_python(value), database)
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            for line in lines
        ]
        bulk.insert_values(model._meta.db_table, fields, rows)
