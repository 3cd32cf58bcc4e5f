"""Many translators at once while a huge document is imported and scored, and a second worker."""

import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import linear_regression

import numpy as np

from benchmarks import harness, installation, servers
from benchmarks.harness import Results
from benchmarks.team import Team

_PAUSE_SECONDS, _SEGMENTS_EACH, _WARM_UP_SECONDS = 5, 3, 8
_TRANSLATORS = {"postgres": 200, "sqlite": 25}
_SCORED = "coalesce(sum(words), 0) FROM editor_segment WHERE estimate_id IS NOT NULL"


def main() -> None:
    parser, parts = harness.parser(__doc__), [*_TRANSLATORS, "workers"]
    parser.add_argument("--part", choices=parts, action="append", help="default: all")
    parser.add_argument("--translators", type=int, help="default: 200, and 25 on SQLite")
    parser.add_argument("--segments", type=int, default=50_000)
    parser.add_argument("--seconds", type=float, default=60, help="that each part measures for")
    options = parser.parse_args()
    results: Results = {}
    for part in options.part or parts:
        if part == "workers":
            results |= workers(options.shared, min(options.segments, 15_000), options.seconds)
        else:
            people = options.translators or _TRANSLATORS[part]
            found = saves(options.shared, part, people, options.segments, options.seconds)
            results.setdefault("saves", {})[part] = found
    harness.show(results, options.json)


def saves(shared: Path, database: str, people: int, segments: int, seconds: float) -> Results:
    """Once the huge document is imported, every second translator moves into it."""
    with _environment(database) as environment, servers.emendo("", environment, True) as web:
        team, stop = Team(web, people), threading.Event()
        small = team.upload(_table(shared, people * _SEGMENTS_EACH, segments))
        team.wait_for_import(small)
        team.wait_for_scores()
        threads = []
        for at, each in enumerate(team.translators):
            each.document = small
            each.positions = range(at * _SEGMENTS_EACH, (at + 1) * _SEGMENTS_EACH)
            arguments = _PAUSE_SECONDS, stop, _PAUSE_SECONDS * at / people
            threads.append(threading.Thread(target=each.work, args=arguments))
        table, began = _table(shared, segments), time.monotonic()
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
    with _environment("postgres") as environment, ExitStack() as running:
        web = running.enter_context(servers.emendo("--only web imports", environment, True))
        team = Team(web, 0)
        team.wait_for_import(team.upload(_table(shared, segments)))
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


def _table(shared: Path, count: int, start: int = 0) -> bytes:
    """Numbered, so that no segment is a repetition or has been read by the encoder before."""
    header, *rows = installation.drafts(shared, count).split(b"\n")
    numbered = (
        b"\t".join(b"%d. %s" % (number, cell) for cell in row.split(b"\t"))
        for number, row in enumerate(rows, start)
    )
    return b"\n".join([header, *numbered])


@contextmanager
def _environment(database: str) -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as home, ExitStack() as running:
        postgres = database == "postgres"
        yield {
            "EMENDO_HOME": home,
            "EMENDO_SECRET_KEY": os.urandom(32).hex(),
            "EMENDO_S3_BUCKET": "",
            "DATABASE_URL": running.enter_context(servers.postgres()).url if postgres else "",
            "REDIS_URL": running.enter_context(servers.redis()).url if postgres else "",
        }


if __name__ == "__main__":
    main()
