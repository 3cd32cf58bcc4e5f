"""What the parts share: their options, an installation to use, and ways to time it."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from benchmarks import servers, texts
from benchmarks.harness import timed, until
from benchmarks.team import Team
from benchmarks.waits.record import Record

_QUIET_SHARE, _QUIET_SECONDS, _QUIET_PATIENCE = 0.1, 2, 600
_ENOUGH_SECONDS = 3


@dataclass
class Bench:
    shared: Path
    scale: float  # of the large inputs
    database: str
    weblate: Path | None
    record: Record = field(default_factory=Record)

    def sizes(self, small: int, *larger: int) -> list[int]:
        return sorted({small, *(max(round(size * self.scale), 2 * small) for size in larger)})

    @contextmanager
    def site(self, arguments: str = "", database: str = "") -> Iterator[Team]:
        """A new installation, at rest, with its admin signed in."""
        with (
            servers.installation(database or self.database) as environment,
            servers.emendo(arguments, environment, web=True) as web,
        ):
            team = Team(web, 0, texts.PAIR)
            rest()
            yield team


def median(action: Callable[[], object], turns: int = 15) -> float:
    """A slow action gets fewer turns."""
    times: list[float] = []
    while len(times) < turns and sum(times) < _ENOUGH_SECONDS:
        times.append(timed(action))
    return statistics.median(times)


def in_turn(action: Callable[[int], object]) -> Callable[[], object]:
    """Gives it 0, then 1, and so on."""
    return map(action, count()).__next__


def rest() -> None:
    """Wait until the machine is idle, so that earlier work does not count towards the next."""

    def is_quiet() -> bool:
        before = _ticks()
        time.sleep(_QUIET_SECONDS)
        spent = [now - then for now, then in zip(_ticks(), before, strict=True)]
        return 1 - (spent[3] + spent[4]) / sum(spent) < _QUIET_SHARE

    with suppress(TimeoutError):
        until(is_quiet, _QUIET_PATIENCE)


def _ticks() -> list[int]:
    return list(map(int, Path("/proc/stat").read_text().split()[1:8]))


def imported(team: Team, send: Callable[[], object]) -> tuple[int, float]:
    """The document that an upload makes, and the seconds from its start until the editor opens."""
    sent = timed(send)
    began, pk = time.perf_counter(), team.value("max(id) FROM editor_document")
    until(lambda: team.admin.get(f"/documents/{pk}/segments/").is_success)
    return pk, sent + time.perf_counter() - began


def confirm(team: Team, document: int, position: int, text: str) -> None:
    edit = {"save_id": "a", "revision": 0, "action": "confirm", "seconds": 5, "keystrokes": 20}
    team.post(f"/documents/{document}/segments/{position}/", text=text, **edit)


@contextmanager
def file_of(data: bytes) -> Iterator[Path]:
    """A table, alone in a folder."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table.tsv")).write_bytes(data)
        yield path


def command(*arguments: object) -> None:
    subprocess.run([servers.EMENDO, *map(str, arguments)], check=True, capture_output=True)
