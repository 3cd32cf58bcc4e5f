"""Dividing rows so that no model is measured on a document, or a near-duplicate, that it saw."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np
from sklearn.model_selection import GroupKFold

from scoring.rows import Row
from scoring.values import Indices

Folds = list[tuple[Indices, Indices]]
FOLDS = 5
HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 3000
_FEWEST_DOCUMENTS, _LARGEST_DOCUMENT_SHARE, _RUNS = 10, 0.2, 25


def blocks(rows: Sequence[Row]) -> Indices:
    """For each row, the number of the block that it stays with. Higher blocks began later.

    A block is a document. Where documents are too few, or one is too large a share, it is a run of
    neighbouring rows instead. A near-duplicate joins the block in which its source first occurs.
    """
    firsts: dict[int, Row] = {}
    for row in rows:
        firsts.setdefault(row.group, row)
    sizes = Counter(row.document for row in firsts.values())
    largest = int(_LARGEST_DOCUMENT_SHARE * len(firsts)) if len(sizes) >= _FEWEST_DOCUMENTS else 0
    run = max(len(firsts) // _RUNS, 1)
    met: Counter[str] = Counter()
    numbers: dict[tuple[str, int], int] = {}
    by_group = {}
    for group, row in firsts.items():
        part = met[row.document] // run if sizes[row.document] > largest else 0
        met[row.document] += 1
        by_group[group] = numbers.setdefault((row.document, part), len(numbers))
    return np.array([by_group[row.group] for row in rows], dtype=np.intp)


def folds(rows: Sequence[Row]) -> Folds:
    """For cross-validation: the rows to fit to and the rows to predict, each time."""
    return list(GroupKFold(FOLDS).split(np.arange(len(rows)), groups=blocks(rows)))


def hold_out(rows: Sequence[Row], seen: Container[int] = ()) -> list[Row]:
    """The newest blocks, up to a fifth of the rows, less the sources that a rival has `seen`."""
    numbers = blocks(rows)
    from_the_end = np.bincount(numbers)[::-1].cumsum()
    enough = np.searchsorted(from_the_end, min(HELD_OUT_SHARE * len(rows), MOST_HELD_OUT)) + 1
    newest = numbers >= len(from_the_end) - enough
    return [row for row, new in zip(rows, newest, strict=True) if new and row.group not in seen]


def apart_from(held_out: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """The rows that may be fitted to, if a model is to be measured on `held_out`."""
    groups = {row.group for row in held_out}
    return [row for row in rows if row.group not in groups]
