"""A client's translation memory: exact and fuzzy matches, and concordance."""

import threading
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from editor import bulk
from editor.models import Basis, Document, MemoryEntry, Segment
from editor.scope import Scope
from editor.states import DONE, State
from editor.texts import digest, folded

LEAST_SIMILARITY, MOST_MATCHES, MOST_FOUND = 0.65, 3, 20
_CANDIDATES = 10
_LONGEST_TRANSACTION = timedelta(minutes=1)


class Match(NamedTuple):
    entry: MemoryEntry
    percent: int


def entries(scope: Scope) -> QuerySet[MemoryEntry]:
    return MemoryEntry.objects.filter(**scope.fields)


def follow(scope: Scope, segments: Sequence[Segment]) -> None:
    """A segment is in the memory for as long as it is confirmed."""
    MemoryEntry.objects.filter(segment__in=[segment.pk for segment in segments]).delete()
    bulk.insert(
        [
            entry(scope, segment.source, segment.target, segment.key, segment_id=segment.pk)
            for segment in segments
            if segment.state in DONE
            and (segment.basis != Basis.REPETITION or segment.state == State.REVIEWED)
        ]
    )


def entry(scope: Scope, source: str, target: str, key: str, **owner: int) -> MemoryEntry:
    """An unsaved one."""
    texts = {"folded_source": folded(source), "folded_target": folded(target)}
    return MemoryEntry(**scope.fields, source=source, target=target, key=key, **texts, **owner)


def exact(document: Document, keys: Iterable[str]) -> dict[str, str]:
    """The newest translation of each of these sources in the client's other documents."""
    found = entries(document.project.scope).filter(key__in=set(keys))
    newest = found.exclude(segment__document=document).values("key").annotate(last=Max("pk"))
    return dict(
        MemoryEntry.objects.filter(pk__in=newest.values("last")).values_list("key", "target")
    )


def known(scope: Scope, pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those of these sources and translations that the memory holds already."""
    wanted = {pair: (digest(pair[0]), folded(pair[1])) for pair in pairs}
    found = entries(scope).filter(key__in={key for key, _ in wanted.values()})
    held = set(found.values_list("key", "folded_target"))
    return {pair for pair, entry in wanted.items() if entry in held}


def matches(scope: Scope, segment: Segment) -> list[Match]:
    """The best different translations of like sources. Only the very same source scores 100."""
    index, source = _index(scope), folded(segment.source)
    while True:
        similar = index.similar(source)
        found = entries(scope).filter(key__in=similar)
        if not index.forget(similar.keys() - set(found.values_list("key", flat=True).distinct())):
            break
    scored = [
        Match(entry, 100 if entry.key == segment.key else min(99, int(100 * similar[entry.key])))
        for entry in different(found.exclude(segment=segment))[: _CANDIDATES * MOST_FOUND]
    ]
    return sorted(scored, key=lambda match: -match.percent)[:MOST_MATCHES]


def concordance(scope: Scope, query: str) -> list[MemoryEntry]:
    """The newest entries that hold these words, in either language."""
    words = folded(query)
    found = entries(scope).filter(
        Q(folded_source__contains=words) | Q(folded_target__contains=words)
    )
    return list(different(found)[:MOST_FOUND]) if words else []


def different(found: QuerySet[MemoryEntry]) -> QuerySet[MemoryEntry]:
    newest = found.values("key", "target").annotate(last=Max("pk")).values("last")
    return MemoryEntry.objects.filter(pk__in=newest).order_by("-pk")


class _Index:
    """One memory's sources, kept in this process so that a search reads only what is new."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._lock = scope, threading.Lock()
        self._sources: dict[str, str] = {}
        self._since = datetime.fromtimestamp(0, UTC)

    def similar(self, source: str) -> dict[str, float]:
        """The keys of the likest sources, with their similarity by character edits."""
        with self._lock:
            now, new = timezone.now(), entries(self._scope).filter(created_at__gte=self._since)
            self._sources.update(new.values_list("key", "folded_source").iterator())
            self._since = now - _LONGEST_TRANSACTION
            found = process.extract(
                source,
                self._sources,
                scorer=Levenshtein.normalized_similarity,
                score_cutoff=LEAST_SIMILARITY,
                limit=_CANDIDATES,
            )
        return {key: similarity for _, similarity, key in found}

    def forget(self, keys: set[str]) -> bool:
        with self._lock:
            for key in keys:
                self._sources.pop(key, None)
        return bool(keys)


_index = lru_cache(maxsize=8)(_Index)
