"""Writing many rows at once.

Django's own `bulk_create` and `bulk_update` compile an expression for every value, which takes
several times as long as the database does. These send one statement, and plain values for it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

AnyModel = TypeVar("AnyModel", bound=models.Model)
_PLAIN = (
    models.BinaryField, models.BooleanField, models.CharField, models.FloatField,
    models.ForeignKey, models.IntegerField, models.TextField,
)  # fmt: skip


def unsaved(model: type[AnyModel], **values: Any) -> AnyModel:
    """As `model(**values)`, given columns' own names, without working out each default anew."""
    row, (fixed, made) = model.__new__(model), _defaults(model)
    vars(row).update(fixed, _state=ModelState(), **values)
    for name, make in made.items():
        if name not in values:
            setattr(row, name, make())
    return row


@cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], dict[str, Callable[[], Any]]]:
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    made = {f.attname: f.default for f in fields if f.has_default() and callable(f.default)}
    return {f.attname: f.get_default() for f in fields if f.attname not in made}, made


def insert(rows: Sequence[models.Model]) -> None:
    """Rows of one model. They are not given their ids."""
    if rows:
        meta = rows[0]._meta
        fields = [f for f in meta.concrete_fields if not (f.primary_key or f.generated)]
        insert_values(meta.db_table, fields, _values(fields, rows, new=True))


def insert_values(table: str, fields: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
    """Values that are ready for the database."""
    connection = connections[DEFAULT_DB_ALIAS]
    into = f"{table} ({', '.join(map(_quoted, fields))})"
    if connection.vendor != "postgresql" or len(rows) == 1:
        _run(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", rows)
        return
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {into} FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def update(rows: Sequence[models.Model], *names: str) -> None:
    if rows:
        meta = rows[0]._meta
        fields = [field for field in meta.concrete_fields if field.name in names]
        settings = ", ".join(f"{_quoted(field)} = %s" for field in fields)
        values = _values([*fields, meta.pk], rows, new=False)
        _run(f"UPDATE {meta.db_table} SET {settings} WHERE id = %s", values)


def delete(model: type[models.Model], ids: Sequence[int]) -> None:
    """Rows that nothing refers to any more, so Django need not load them to find out."""
    if ids:
        places = ", ".join(["%s"] * len(ids))
        _run(f"DELETE FROM {model._meta.db_table} WHERE id IN ({places})", [ids])


def _run(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        if len(rows) == 1:  # PostgreSQL's ways of sending many cost an exchange more
            cursor.execute(statement, rows[0])
        else:
            cursor.executemany(statement, rows)


def _quoted(field: Any) -> str:
    return f'"{field.column}"'


def _values(fields: Sequence[Any], rows: Sequence[models.Model], new: bool) -> list[Any]:
    return list(zip(*(map(_reader(field, rows[0], new), rows) for field in fields), strict=True))


def _reader(field: Any, first: models.Model, new: bool) -> Callable[[models.Model], Any]:
    read = attrgetter(field.attname)
    if isinstance(field, _PLAIN):
        return read
    connection = connections[DEFAULT_DB_ALIAS]
    # Most such columns hold the same in every row: nothing, or the time.
    usual = field.pre_save(first, new)
    prepared, timed = (
        field.get_db_prep_save(usual, connection),
        getattr(field, "auto_now_add", False),
    )
    return lambda row: (
        prepared
        if (timed and new) or read(row) == usual
        else field.get_db_prep_save(read(row), connection)
    )
