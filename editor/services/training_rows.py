"""Labels as the scoring library's rows."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.db.models import QuerySet

from editor.models import Label
from editor.services import base_model
from scoring.rows import Row
from scoring.values import Progress, part_of, unreported


class LabelRows:
    """The oldest first."""

    def __init__(self, labels: QuerySet[Label]) -> None:
        self._labels: dict[Row, tuple[int, int]] = {}
        columns = ("pk", "client", "source", "draft", "post_edit", "document", "edits")
        for pk, client, source, draft, post_edit, document, edits in (
            labels.order_by("pk").values_list(*columns).iterator()
        ):
            self._labels[Row(source, draft, post_edit, document=document, edits=edits)] = pk, client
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
