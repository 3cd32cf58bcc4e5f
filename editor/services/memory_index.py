"""A memory's signatures, kept in this process. They say which entries are worth reading."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from editor import bulk, signatures
from editor.models import MemoryEntry, MemoryUpload
from editor.scope import Scope
from editor.signatures import Columns

_BLOCK = 2**14  # entries whose signatures fit the processor's cache
_LOCKS = 0x6D656D6F


class _Block(NamedTuple):
    ids: NDArray[np.int64]
    sources: Columns
    targets: Columns
    source_sizes: NDArray[np.uint16]


def insert(scope: Scope, entries: Sequence[MemoryEntry]) -> None:
    """Call it late in a transaction: the client's other confirms wait from here to its end.

    An index reads only the ids above those it has, so a client's entries must commit in the order
    of their ids. On SQLite all rows do.
    """
    if not entries:
        return
    sources = signatures.of([_padded(each.folded_source) for each in entries])
    targets = signatures.of([_padded(each.folded_target) for each in entries])
    for entry, source, target in zip(entries, sources, targets, strict=True):
        entry.source_signature, entry.target_signature = source, target
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCKS, scope.client_id])
    bulk.insert(entries)


def likest(scope: Scope, source: str, counts: Sequence[int]) -> Iterator[list[int]]:
    """For each count in turn, the ids of so many entries with the likest sources."""
    if not (blocks := _blocks(scope)):
        return
    one = signatures.columns(signatures.of([_padded(source)]))
    ids = np.concatenate([block.ids for block in blocks])
    likeness = np.concatenate([signatures.likeness(b.sources, b.source_sizes, one) for b in blocks])
    for count in counts:
        if count >= len(ids):
            yield ids.tolist()
            return
        yield ids[np.argpartition(likeness, -count)[-count:]].tolist()


def holding(scope: Scope, words: str) -> Iterator[int]:
    """The ids of the entries that may hold these words in either language, the newest first."""
    part = signatures.columns(signatures.of([words]))
    for block in reversed(_blocks(scope)):
        found = signatures.may_hold(block.sources, part) | signatures.may_hold(block.targets, part)
        yield from block.ids[found][::-1].tolist()


def _padded(text: str) -> str:
    """So that its first and last words count as much as the others."""
    return f" {text} "


def _joined(*parts: Any) -> Any:
    return np.hstack(parts)


class _Index:
    """It keeps the ids of deleted entries, which cost a search nothing but their places."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._lock = scope, threading.Lock()
        self._blocks: list[_Block] = []
        self._uploads: set[tuple[int, str]] = set()

    def blocks(self) -> list[_Block]:
        with self._lock:
            uploads = MemoryUpload.objects.filter(**self._scope.fields).values_list("pk", "error")
            if not self._uploads <= (standing := set(uploads)):  # one was removed, or has failed
                self._blocks = []
            self._uploads = standing
            self._read_new()
            return list(self._blocks)

    def _read_new(self) -> None:
        blocks = self._blocks
        new = MemoryEntry.objects.filter(
            **self._scope.fields, pk__gt=int(blocks[-1].ids[-1]) if blocks else 0
        )
        columns = new.order_by("pk").values_list("pk", "source_signature", "target_signature")
        rows = columns.iterator(_BLOCK)
        while batch := list(islice(rows, _BLOCK)):
            ids, *sides = zip(*batch, strict=True)
            sources, targets = map(signatures.columns, sides)
            block = _Block(np.array(ids), sources, targets, signatures.sizes(sources))
            if blocks and len(blocks[-1].ids) + len(ids) <= _BLOCK:
                block = _Block._make(map(_joined, blocks.pop(), block))
            blocks.append(block)


_index = lru_cache(maxsize=16)(_Index)


def _blocks(scope: Scope) -> list[_Block]:
    return _index(scope).blocks()
