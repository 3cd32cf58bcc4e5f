"""Emendo beside Weblate: the same files and the same PostgreSQL and Redis, in turns."""

import math
import statistics
from collections import defaultdict
from functools import partial

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits import samples, weblate
from benchmarks.waits.bench import Bench, confirm, imported, rest

_NAME, _IMPORTS, _OPENS, _ROUNDS, _EDITS = "xliff-1.2.xlf", 3, 20, 3, 50
_TIMES_AS_FAST = {"import": 10, "open the editor": 5, "save": 5, "export after 50 edits": 5}


class Emendo:
    def __init__(self, team: Team) -> None:
        self._team, self._document = team, 0

    def upload(self, xliff: bytes, units: int) -> float:
        send = partial(self._team.post, "/projects/1/upload/", xliff, _NAME)
        self._document, seconds = imported(self._team, send)
        return seconds

    def open(self) -> None:
        self._team.get(f"/documents/{self._document}/")

    def save(self, position: int, text: str) -> float:
        """The segment is fetched first, as Weblate's is."""
        self._team.get(f"/documents/{self._document}/segments/?at={position}")
        return timed(partial(confirm, self._team, self._document, position, text))

    def export(self) -> bytes:
        return self._team.post(f"/documents/{self._document}/export/").content


def measure(bench: Bench) -> None:
    assert bench.weblate
    sizes = bench.sizes(1000, 7000)
    with (
        bench.site(database="PostgreSQL") as team,
        weblate.running(bench.weblate, team.environment, len(sizes) * _IMPORTS) as peer,
    ):
        for size in sizes:
            pairs = texts.pairs(bench.shared, size, start=size)
            ours, theirs = (_use(each, pairs) for each in (Emendo(team), peer))
            for job, ratio in _TIMES_AS_FAST.items():
                bench.record.wait(f"{job}: Emendo (page)", size, ours[job])
                bench.record.wait(f"{job}: Weblate (page)", size, theirs[job], power=math.inf)
                name = f"times as fast as Weblate to {job}, {size:,} units"
                bench.record.at_least(name, ratio, theirs[job] / ours[job])


def _use(tool: Emendo | weblate.Weblate, pairs: list[tuple[str, str]]) -> dict[str, float]:
    """Medians. Each step begins once the work that the last one left to the workers is done."""
    times, xliff = defaultdict(list), samples.FORMATS[_NAME](pairs)
    for _ in range(_IMPORTS):
        rest()
        times["import"].append(tool.upload(xliff, len(pairs)))
    rest()
    times["open the editor"] = [timed(tool.open) for _ in range(_OPENS)]
    for turn in range(1, _ROUNDS + 1):
        rest()
        spread = range(len(pairs) - turn, -1, -len(pairs) // _EDITS)
        times["save"] += [tool.save(at, f"Nun: {pairs[at][1]}") for at in spread]
        rest()
        times["export after 50 edits"].append(timed(tool.export))
        if tool.export().count(b"Nun: ") < turn * _EDITS:
            raise RuntimeError("An export lacks some of the edits.")
    return {job: statistics.median(each) for job, each in times.items()}
