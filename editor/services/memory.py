"""A client's translation memory: exact and fuzzy matches, and concordance."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from django.db.models import F, Max, Q, QuerySet
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from editor import bulk
from editor.models import Basis, Document, MemoryEntry, Segment
from editor.scope import Scope
from editor.services import memory_index
from editor.states import DONE, State
from editor.texts import digest, folded

LEAST_SIMILARITY, MOST_MATCHES, MOST_FOUND = 0.65, 3, 20
_BEST_SOURCES, _READ_AT_ONCE, _MOST_READS = 10, 1000, 50
# How many entries are compared in full. A list is widened if repeats or deleted ones crowd it.
_SHORTLISTS = (400, 3000, 20_000)


class Match(NamedTuple):
    entry: MemoryEntry
    percent: int


def entries(scope: Scope) -> QuerySet[MemoryEntry]:
    return MemoryEntry.objects.filter(**scope.fields)


def _among(scope: Scope, **few: object) -> QuerySet[MemoryEntry]:
    """Looked up by key or id.

    The sum hides the client's index, which a database that has no statistics yet would scan whole.
    """
    found = MemoryEntry.objects.alias(owner=F("client") + 0).filter(owner=scope.client_id, **few)
    return found.filter(source_language=scope.pair.source, target_language=scope.pair.target)


def follow(scope: Scope, segments: Sequence[Segment], were_done: Sequence[int] = ()) -> None:
    """A segment is in the memory for as long as it is confirmed."""
    if were_done:
        MemoryEntry.objects.filter(segment__in=were_done).delete()
    new = [
        entry(scope, segment.source, segment.target, segment.key, segment_id=segment.pk)
        for segment in segments
        if segment.state in DONE
        and (segment.basis != Basis.REPETITION or segment.state == State.REVIEWED)
    ]
    memory_index.insert(scope, new)


def entry(scope: Scope, source: str, target: str, key: str, **owner: int) -> MemoryEntry:
    """An unsaved one, for `memory_index.insert`."""
    texts = {"folded_source": folded(source), "folded_target": folded(target)}
    return bulk.unsaved(
        MemoryEntry, **scope.fields, source=source, target=target, key=key, **texts, **owner
    )


def exact(document: Document, keys: Iterable[str]) -> dict[str, str]:
    """The newest translation of each of these sources in the client's other documents."""
    found = _among(document.project.scope, key__in=set(keys))
    newest = found.exclude(segment__document=document).values("key").annotate(last=Max("pk"))
    ids = list(newest.values_list("last", flat=True))
    return dict(MemoryEntry.objects.filter(pk__in=ids).values_list("key", "target"))


def known(scope: Scope, pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those of these sources and translations that the memory holds already."""
    wanted = {pair: (digest(pair[0]), folded(pair[1])) for pair in pairs}
    found = _among(scope, key__in={key for key, _ in wanted.values()})
    held = set(found.values_list("key", "folded_target"))
    return {pair for pair, entry in wanted.items() if entry in held}


def matches(scope: Scope, segment: Segment) -> list[Match]:
    """The best different translations of like sources. Only the very same source scores 100."""
    similar = _similar(scope, folded(segment.source))
    found = _among(scope, key__in=similar).exclude(segment=segment)
    newest = nlargest(_BEST_SOURCES * MOST_FOUND, _newest(found))
    scored = [
        Match(entry, 100 if entry.key == segment.key else min(99, int(100 * similar[entry.key])))
        for entry in _newest_first(newest)
    ]
    return sorted(scored, key=lambda match: -match.percent)[:MOST_MATCHES]


def _similar(scope: Scope, source: str) -> dict[str, float]:
    """The keys of the likest sources, with their similarity by character edits."""
    sources: dict[str, str] = {}
    for ids in memory_index.likest(scope, source, _SHORTLISTS):
        sources = dict(_among(scope, pk__in=ids).values_list("key", "folded_source"))
        if len(sources) >= _SHORTLISTS[0] // 2:
            break
    found = process.extract(
        source,
        sources,
        scorer=Levenshtein.normalized_similarity,
        score_cutoff=LEAST_SIMILARITY,
        limit=_BEST_SOURCES,
    )
    return {key: similarity for _, similarity, key in found}


def concordance(scope: Scope, query: str) -> list[MemoryEntry]:
    """The newest entries that hold these words, in either language."""
    if not (words := folded(query)):
        return []
    newest: dict[tuple[str, str], int] = {}
    for pk, key, target in _holding(scope, words):
        newest.setdefault((key, target), pk)
        if len(newest) == MOST_FOUND:
            break
    return _newest_first(newest.values())


def _holding(scope: Scope, words: str) -> Iterator[tuple[int, str, str]]:
    """The newest first. Where signatures rule out too few, as for "§", a scan takes over."""
    holding = Q(folded_source__contains=words) | Q(folded_target__contains=words)
    candidates, columns = memory_index.holding(scope, words), ("pk", "key", "target")
    for _ in range(_MOST_READS):
        if not (ids := list(islice(candidates, _READ_AT_ONCE))):
            return
        found = _among(scope, pk__in=ids).filter(holding)
        yield from sorted(found.values_list(*columns), reverse=True)
    rest = entries(scope).filter(holding, pk__lt=ids[-1])
    yield from rest.order_by("-pk").values_list(*columns).iterator()


def different(scope: Scope) -> QuerySet[MemoryEntry]:
    """Each translation of a source once, the oldest first."""
    return MemoryEntry.objects.filter(pk__in=_newest(entries(scope))).order_by("pk")


def _newest(found: QuerySet[MemoryEntry]) -> QuerySet[MemoryEntry, int]:
    return found.values("key", "target").annotate(last=Max("pk")).values_list("last", flat=True)


def _newest_first(ids: Iterable[int]) -> list[MemoryEntry]:
    return list(MemoryEntry.objects.filter(pk__in=list(ids)).order_by("-pk"))
