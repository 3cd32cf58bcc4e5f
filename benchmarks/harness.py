"""What every benchmark has: its options, the public data, and its output."""

import argparse
import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from editor import formats
from editor.formats import Entry

Results = dict[str, Any]


def parser(description: str | None, parts: Sequence[str] = ()) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    default = os.environ.get("EMENDO_SHARED") or Path(__file__).parents[2] / "shared"
    text = "the folder whose data/ holds the public sets (default: EMENDO_SHARED, or ../shared)"
    options.add_argument("shared", nargs="?", type=Path, default=default, help=text)
    options.add_argument("--json", action="store_true", help="print one JSON object")
    if parts:
        options.add_argument("--only", choices=parts, action="append", help="may be repeated")
    return options


def run(benchmark: object, parts: Sequence[str]) -> Results:
    """Each part is a method that returns its own results."""
    return {name: value for part in parts for name, value in getattr(benchmark, part)().items()}


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def until(done: Callable[[], object], patience: float = 3600) -> float:
    """Seconds until it is so, to within 2% or 5 ms. Asking more often would slow the work."""
    began = time.perf_counter()
    while not done():
        if (spent := time.perf_counter() - began) > patience:
            raise TimeoutError
        time.sleep(max(spent / 50, 0.005))
    return time.perf_counter() - began


def entries(shared: Path, name: str) -> list[Entry]:
    path = shared / "data" / name
    if not path.is_file():
        raise SystemExit(f"{path} is missing. docs/development.md says where the data comes from.")
    return formats.read(path.name, path.read_bytes()).entries


def show(results: Results, as_json: bool) -> None:
    """Print single figures as lines, and each mapping of mappings as a table."""
    if as_json:
        print(json.dumps(results))
        return
    console = Console(width=160)
    for title, value in results.items():
        if not isinstance(value, Mapping):
            console.print(f"{title}: {_cell(value)}")
            continue
        columns = list(dict.fromkeys(column for line in value.values() for column in line))
        table = Table(title, *columns, box=box.MARKDOWN)
        for name, line in value.items():
            table.add_row(name, *(_cell(line.get(column)) for column in columns))
        console.print(table)


def _cell(value: object) -> str:
    return "–" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
