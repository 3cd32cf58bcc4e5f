"""A whole installation as one zip, which either database can take in.

`manifest.json` names the format and the migration, and holds the secret key. Each table is a file
of JSON lines under `tables/`, with its column names first. Stored files are under `files/`.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import FileField

FORMAT, APP, MANIFEST = 1, "editor", "manifest.json"


def tables(apps: Any) -> list[Any]:
    return list(apps.get_app_config(APP).get_models(include_auto_created=True))


def table_name(model: Any) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def stored_files(apps: Any) -> Iterator[str]:
    for model in tables(apps):
        for field in model._meta.fields:
            if isinstance(field, FileField):
                yield from filter(None, model._base_manager.values_list(field.name, flat=True))
