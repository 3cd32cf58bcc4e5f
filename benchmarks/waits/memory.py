"""Matches and concordance in a small memory and in one of a million entries, on both databases."""

import random
import re
from collections import Counter
from functools import partial
from statistics import quantiles

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks import servers, texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits.bench import Bench, rest
from editor.texts import folded

_QUERIES, _IN_A_FILE, _SHOWN, _GOOD_PERCENT = 300, 250_000, 3, 75
_NEXT_TO_NOTHING = ("¶", "qx", "xsd")  # as signatures go
Pairs = list[tuple[str, str]]


def measure(bench: Bench) -> None:
    record, lots = bench.record, random.Random(0)
    for size in bench.sizes(10_000, 1_000_000):
        entries = _entries(texts.pairs(bench.shared, min(size // 10, 40_000)), size, lots)
        queries = [_changed(source, entries, lots) for source, _ in lots.sample(entries, _QUERIES)]
        wanted, words = _full_scan(queries, entries), _words(entries, lots)
        for database in servers.DATABASES:
            with bench.site("--only web imports", database) as team:
                on = f"on {database} (page)"
                record.wait(f"import a memory {on}", size, _fill(team, entries))
                times, shown = _matches(team, queries)
                search = partial(team.post, "/documents/1/concordance/")
                searches = [timed(partial(search, query=each)) for each in words]
                worst = max(timed(partial(search, query=each)) for each in _NEXT_TO_NOTHING)
            record.wait(f"the first matches after a start {on}", size, max(times))
            record.wait(f"matches, 95th percentile, {on}", size, _p95(times))
            record.wait(f"concordance, 95th percentile, {on}", size, _p95(searches))
            record.wait(f"concordance of a rare, short word {on}", size, worst)
            if size > 10_000:
                record.at_most(f"ms for matches on {database}, p95", 100, 1000 * _p95(times))
                found = sum((a & b).total() for a, b in zip(wanted, shown, strict=True))
                share = found / sum(each.total() for each in wanted)
                record.at_least(f"share of a full scan's matches on {database}", 0.95, share)


def _entries(real: Pairs, size: int, lots: random.Random) -> Pairs:
    """Real sentences, and ones that begin as one of them and end as another.

    So each has many relatives that are partly like it, and an index has to tell them apart.
    """
    found = dict(real)
    while len(found) < size:
        cut = lots.random()
        source, target = (
            " ".join(a[: round(cut * len(a))] + b[round(cut * len(b)) :])
            for a, b in (map(str.split, side) for side in zip(*lots.sample(real, 2), strict=True))
        )
        if source and target:
            found.setdefault(source, target)
    return lots.sample(list(found.items()), size)


def _changed(source: str, entries: Pairs, lots: random.Random) -> str:
    """With up to a quarter of its words replaced or, one time in four, of its letters."""
    others, rate = lots.choice(entries)[0], lots.uniform(0, 0.25)
    split, joint = (list, "") if lots.random() < 0.25 else (str.split, " ")
    new = split(others)
    return joint.join(lots.choice(new) if lots.random() < rate else old for old in split(source))


def _words(entries: Pairs, lots: random.Random) -> list[str]:
    """One or two words from either side, and one time in five a word that is nowhere."""
    found = []
    for turn, pair in enumerate(lots.sample(entries, _QUERIES)):
        words = pair[turn % 2].split()
        start = lots.randrange(len(words))
        found.append(" ".join(words[start : start + lots.randint(1, 2)]) + "lium" * (turn % 5 == 0))
    return found


def _full_scan(queries: list[str], entries: Pairs) -> list[Counter[int]]:
    """The percentages that the panel should show, of those that are good."""
    sources, best = [folded(source) for source, _ in entries], []
    for start in range(0, len(queries), 20):
        similarities = process.cdist(
            list(map(folded, queries[start : start + 20])),
            sources,
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=0.7,
            dtype=np.float64,
            workers=-1,
        )
        best += [_good((100 * np.sort(row)[-_SHOWN:]).astype(int).tolist()) for row in similarities]
    return best


def _good(percentages: list[int]) -> Counter[int]:
    return Counter(min(each, 99) for each in percentages if each >= _GOOD_PERCENT)


def _fill(team: Team, entries: Pairs) -> float:
    seconds = 0.0
    for start in range(0, len(entries), _IN_A_FILE):
        table = texts.table(entries[start : start + _IN_A_FILE], ("source", "target"))
        seconds += timed(partial(team.post, "/projects/1/memory/", table))
        seconds += team.wait_for("count(*) = 0 FROM editor_memoryupload WHERE status <> 'done'")
    return seconds


def _matches(team: Team, queries: list[str]) -> tuple[list[float], list[Counter[int]]]:
    team.wait_for_import(team.upload(texts.table([(each, "Ja.") for each in queries])))
    rest()
    times, shown = [], []
    for position in range(len(queries)):
        answer = team.get(f"/documents/1/segments/{position}/matches/")
        times.append(answer.elapsed.total_seconds())
        shown.append(_good(list(map(int, re.findall(r"<strong>(\d+)%", answer.json()["html"])))))
    return times, shown


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
