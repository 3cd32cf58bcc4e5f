"""The waits that were measured, and the targets that they are held to."""

import sys
from collections import defaultdict
from itertools import pairwise
from typing import Any

from benchmarks.harness import Results

# At most so much slower on the large input than its size explains. Below the least, it is noise.
_SLACK, _LEAST_SECONDS = 2, 0.05


class Record:
    def __init__(self) -> None:
        self._waits: dict[str, dict[int, float]] = defaultdict(dict)
        self._powers: dict[str, float] = {}
        self._targets: dict[str, dict[str, Any]] = {}

    def wait(self, name: str, size: int, seconds: float, power: float = 1) -> None:
        """The job needs time in proportion to its size raised to `power`."""
        print(f"{name}, {size:,}: {seconds:.3f} s", file=sys.stderr)
        self._waits[name][size], self._powers[name] = seconds, power

    def at_most(self, name: str, limit: float, measured: float) -> None:
        self._target(name, f"at most {limit:g}", measured, measured <= limit)

    def at_least(self, name: str, limit: float, measured: float) -> None:
        self._target(name, f"at least {limit:g}", measured, measured >= limit)

    def _target(self, name: str, target: str, measured: float, met: bool) -> None:
        print(f"{name}: {measured:.3f}, {target}", file=sys.stderr)
        self._targets[name] = {"target": target, "measured": measured, "met": bool(met)}

    def results(self) -> Results:
        outgrown = []
        waits = {}
        for name, times in self._waits.items():
            by_size = sorted(times.items())
            waits[name] = {"small": by_size[0][0], "small s": by_size[0][1]}
            for (few, quick), (many, slow) in pairwise(by_size):
                waits[name] |= {"large": many, "large s": slow}
                if slow > max(_SLACK * quick * (many / few) ** self._powers[name], _LEAST_SECONDS):
                    outgrown.append(f"{name} grows faster than its job")
        self.at_most("waits that grow faster than their job", 0, len(outgrown))
        missed = [name for name, target in self._targets.items() if not target["met"]]
        return {"waits": waits, "targets": self._targets, "missed": missed + outgrown}
