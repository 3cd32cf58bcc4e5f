"""Many translators at once while a huge document is imported and scored, and a second worker."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import linear_regression

import numpy as np

from benchmarks import harness, servers, texts
from benchmarks.harness import Results
from benchmarks.team import Team

_PAUSE_SECONDS, _SEGMENTS_EACH, _WARM_UP_SECONDS = 5, 3, 8
_TRANSLATORS = {"PostgreSQL": 200, "SQLite": 25}
_SCORED = "coalesce(sum(words), 0) FROM editor_segment WHERE estimate_id IS NOT NULL"


def main() -> None:
    parser = harness.parser(__doc__, parts := [*_TRANSLATORS, "workers"])
    parser.add_argument("--translators", type=int, help="default: 200, and 25 on SQLite")
    parser.add_argument("--segments", type=int, default=50_000)
    parser.add_argument("--seconds", type=float, default=60, help="that each part measures for")
    options = parser.parse_args()
    results: Results = {}
    for part in options.only or parts:
        if part == "workers":
            results |= workers(options.shared, min(options.segments, 15_000), options.seconds)
        else:
            people = options.translators or _TRANSLATORS[part]
            found = saves(options.shared, part, people, options.segments, options.seconds)
            results.setdefault("saves", {})[part] = found
    harness.show(results, options.json)


def saves(shared: Path, database: str, people: int, segments: int, seconds: float) -> Results:
    """Once the huge document is imported, every second translator moves into it."""
    with (
        servers.installation(database) as environment,
        servers.emendo("", environment, True) as web,
    ):
        team, stop = Team(web, people, texts.PAIR), threading.Event()
        small = team.upload(texts.table(texts.pairs(shared, people * _SEGMENTS_EACH, segments)))
        team.wait_for_import(small)
        team.wait_for_scores()
        threads = []
        for at, each in enumerate(team.translators):
            each.document = small
            each.positions = range(at * _SEGMENTS_EACH, (at + 1) * _SEGMENTS_EACH)
            arguments = _PAUSE_SECONDS, stop, _PAUSE_SECONDS * at / people
            threads.append(threading.Thread(target=each.work, args=arguments))
        table, began = texts.table(texts.pairs(shared, segments)), time.monotonic()
        try:
            for thread in threads:
                thread.start()
            huge = team.upload(table)
            team.wait_for_import(huge)
            imported = time.monotonic() - began
            for each in team.translators[::2]:
                each.document = huge
            time.sleep(max(seconds - imported, seconds / 3))
        finally:
            stop.set()
        for thread in threads:
            thread.join()
        lost, doubled = team.lost_and_doubled()
        times = [1000 * spent for each in team.translators for spent in each.seconds]
        return {
            "translators": people,
            "saves": sum(len(each.acknowledged) for each in team.translators),
            "errors": sum(len(each.errors) for each in team.translators),
            "lost": lost,
            "stored twice": doubled,
            "median ms": round(np.median(times)),
            "p95 ms": round(np.percentile(times, 95)),
            "slowest ms": round(max(times)),
            "import s": round(imported),
            "segments scored": team.value(
                f"count(estimate_id) FROM editor_segment WHERE document_id = {huge}"
            ),
        }


def workers(shared: Path, segments: int, seconds: float) -> Results:
    """Each scoring worker is held to a core of its own."""
    cores, rates = sorted(os.sched_getaffinity(0))[:2], []
    with servers.installation("PostgreSQL") as environment, ExitStack() as running:
        web = running.enter_context(servers.emendo("--only web imports", environment, True))
        team = Team(web, 0, texts.PAIR)
        team.wait_for_import(team.upload(texts.table(texts.pairs(shared, segments))))
        for count, core in enumerate(cores, 1):
            worker = servers.emendo("--only scoring", environment)
            worker.command[:0] = ["taskset", "--cpu-list", str(core)]
            running.enter_context(worker)
            team.wait_for(f"count(*) > {count} FROM editor_worker")
            team.wait_for(f"{team.value(_SCORED)} < {_SCORED}")
            time.sleep(_WARM_UP_SECONDS)
            rates.append(_rate(lambda: team.value(_SCORED), seconds / 2))
        if not team.value("count(queue_rank) FROM editor_segment"):
            raise SystemExit("The workers ran out of work. Raise --segments.")
    return {
        "words a second, one worker": round(rates[0]),
        "words a second, two workers": round(rates[-1]),
        "speed-up": rates[-1] / rates[0],
    }


def _rate(total: Callable[[], int], seconds: float) -> float:
    """The slope of a total that grows a batch at a time."""
    began, samples = time.monotonic(), []
    while (spent := time.monotonic() - began) < seconds:
        samples.append((spent, total()))
        time.sleep(1)
    if samples[-1][1] == samples[0][1]:
        raise SystemExit("No batch was finished. Raise --seconds.")
    return linear_regression(*zip(*samples, strict=True)).slope


if __name__ == "__main__":
    main()
