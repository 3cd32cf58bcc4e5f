"""Users' text on a terminal."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO, Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

# A terminal would obey these, not show them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LINES_AT_ONCE = 1000


def as_text(text: str) -> Text:
    """Text that is shown as it is, at the same offsets, whatever markup or codes it holds."""
    return Text(_CONTROLS.sub("\ufffd", text))


def print_table(headers: Sequence[str], lines: Iterable[Sequence[Text]], file: IO[str]) -> None:
    """A long one is printed in parts, since a table is laid out all at once in memory."""
    console, lines = Console(file=file), iter(lines)
    while part := list(islice(lines, _LINES_AT_ONCE)):
        table = Table(*(Column(name, overflow="fold") for name in headers), box=box.SIMPLE_HEAD)
        for line in part:
            table.add_row(*line)
        console.print(table)


def print_json(objects: Iterable[dict[str, Any]], file: IO[str]) -> None:
    file.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
