"""Labels as the scoring library's rows."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from editor.models import Label
from editor.services import base_model
from scoring.rows import Row
from scoring.values import Progress, part_of, unreported

_FIELDS: tuple[str, ...] = (
    "source", "draft", "post_edit", "document", "edits", "engine", "others", "back_translation",
)  # fmt: skip


def row_of(label: Label) -> Row:
    return _row({name: getattr(label, name) for name in _FIELDS})


def _row(fields: dict[str, Any]) -> Row:
    fields["others"] = tuple(fields["others"])
    return Row(**fields)


class LabelRows:
    """The oldest first."""

    def __init__(self, labels: QuerySet[Label]) -> None:
        self._labels: dict[Row, tuple[int, int]] = {}
        for fields in labels.order_by("pk").values("pk", "client", *_FIELDS).iterator():
            owner = fields.pop("pk"), fields.pop("client")
            self._labels[_row(fields)] = owner
        self.rows = list(self._labels)

    def ids(self, rows: Iterable[Row]) -> list[int]:
        return [self._labels[row][0] for row in rows]

    def client(self, row: Row) -> int:
        return self._labels[row][1]

    def read(self, rows: Sequence[Row], progress: Progress = unreported) -> None:
        """Give rows their readings, each stored under its own client."""
        done = 0
        for client, group in groupby(sorted(rows, key=self.client), self.client):
            own = list(group)
            share = part_of(progress, done / len(rows), (done := done + len(own)) / len(rows))
            base_model.read(client, own, share)
