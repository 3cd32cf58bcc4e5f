"""How frequent the source's n-grams are in good text, by quartile."""

from collections.abc import Sequence
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from scoring.rows import Row
from scoring.signals.protocol import ArraySignal, Evidence, RowSignal
from scoring.signals.textual import TextualSignal
from scoring.values import Floats

ORDERS, QUARTILES = (1, 2, 3, 4), (1, 2, 3, 4)


class Frequencies(TextualSignal, ArraySignal, RowSignal):
    """Each quartile holds a quarter of the corpus's running n-grams, the first the rarest."""

    file_name = "frequencies"
    segment_names = tuple(
        f"{name}_{order}"
        for order in ORDERS
        for name in (
            *(f"quartile_{n}_{what}" for what in ("share", "frequency") for n in QUARTILES),
            "seen",
            "distinct_seen",
        )
    )

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not (sentences := self.text(rows).sentences("source")):
            raise self.missing()
        self.tables_ = {}
        for order in ORDERS:
            grams = np.concatenate(
                [np.zeros(1, np.uint32), *(_grams(s.folded, order) for s in sentences)]
            )
            keys, counts = np.unique(grams, return_counts=True)
            edges = np.quantile(counts.repeat(counts), [0.25, 0.5, 0.75])
            found = {"keys": keys, "counts": counts.astype(np.uint32), "edges": edges}
            self.tables_ |= {f"{order}.{name}": table for name, table in found.items()}
        return self

    def evidence(self, row: Row) -> Evidence:
        return Evidence([value for order in ORDERS for value in self._of_order(row, order)])

    def _of_order(self, row: Row, order: int) -> list[float]:
        keys, counts, edges = (
            self.tables_[f"{order}.{name}"] for name in ("keys", "counts", "edges")
        )
        grams = _grams(row.source_words.folded, order)
        at = np.searchsorted(keys, grams).clip(max=len(keys) - 1)
        seen = at[keys[at] == grams]
        quartiles = np.searchsorted(edges, counts[seen])
        sizes = np.bincount(quartiles, minlength=len(QUARTILES))
        totals = np.bincount(quartiles, counts[seen], len(QUARTILES))
        return [
            *(sizes / max(len(grams), 1)),
            *(totals / np.maximum(sizes, 1)),
            len(seen) / max(len(grams), 1),
            len(set(seen.tolist())) / max(len(set(grams.tolist())), 1),
        ]


def _grams(words: Sequence[str], order: int) -> NDArray[np.uint32]:
    grams = (" ".join(words[at : at + order]) for at in range(len(words) - order + 1))
    return np.fromiter((crc32(gram.encode()) for gram in grams), np.uint32)
