"""A table's text with new translations in their cells, and every other cell as it was written."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain

from editor.formats.protocol import Change
from editor.formats.rules import split_lines
from editor.formats.table import formulas, quoting
from editor.formats.table.layout import Table
from editor.formats.table.sheet import Edits, Row

_NEEDS_QUOTES = re.compile(r'^"|[\t\r\n]')
_LEADING_QUOTE = re.compile(r'"(?<![^\t\r\n]")')
_BREAKS = re.compile(r"[\t\r\n]+")


def changed_text(table: Table, changes: Mapping[int, Change]) -> str:
    edits = table.edits(changes)
    for start, cells in edits.items():
        edits[start] = {column: formulas.guarded(text) for column, text in sorted(cells.items())}
    quoted = table.quoted or (
        any(_NEEDS_QUOTES.search(text) for cells in edits.values() for text in cells.values())
        and not any('"' in line for line in table.lines[table.header.start :])
    )
    body = _edited(table, edits, quoted)
    if table.separator == "\t" and _would_be_misread(body, quoted):
        body = _fully_quoted(table, edits)
    return "".join(table.lines[: table.header.start]) + body


def _all_rows(table: Table) -> Iterator[Row]:
    return chain([table.header] * (table.header.end > table.header.start), table.rows())


def _edited(table: Table, edits: Edits, quoted: bool) -> str:
    """The file from its header on."""
    lines = table.lines.copy()
    for row in _all_rows(table):
        if row.start in edits:
            cells = _cells_as_written(table, row)
            for column, text in edits[row.start].items():
                cells += [""] * (column + 1 - len(cells))
                indent = " " if table.spaced and column else ""
                cells[column] = indent + _cell(table, text, quoted, replaced=cells[column])
            _replace(lines, row, table.separator.join(cells))
    return "".join(lines[table.header.start :])


def _would_be_misread(body: str, quoted: bool) -> bool:
    """Whether the edits changed the evidence that tells quoted from unquoted TSV."""
    has_leading_quote = _LEADING_QUOTE.search(body)
    return bool(has_leading_quote) and quoting.is_quoted(split_lines(body)) != quoted


def _fully_quoted(table: Table, edits: Edits) -> str:
    """The file from its header on, in the one spelling that cannot be misread."""
    lines = table.lines.copy()
    for row in _all_rows(table):
        cells = dict(enumerate(row.cells)) | edits.get(row.start, {})
        _replace(lines, row, table.separator.join(map(_quoted, cells.values())))
    return "".join(lines[table.header.start :])


def _replace(lines: list[str], row: Row, text: str) -> None:
    """Replace a row, keeping its line end and the positions of the other rows."""
    last = lines[row.end - 1]
    line_end = last[len(last.rstrip("\r\n")) :]
    lines[row.start : row.end] = [text + line_end] + [""] * (row.end - row.start - 1)


def _cells_as_written(table: Table, row: Row) -> list[str]:
    text = "".join(table.lines[row.start : row.end]).rstrip("\r\n")
    if not table.quoted:
        return text.split(table.separator)
    return _cell_pattern(table.separator, table.spaced).findall(text + table.separator)


@cache
def _cell_pattern(separator: str, spaced: bool) -> re.Pattern[str]:
    separator, indent = re.escape(separator), " *" if spaced else ""
    return re.compile(f'({indent}"(?:[^"]++|"")*+"|[^{separator}]*){separator}')


def _cell(table: Table, text: str, quoted: bool, replaced: str) -> str:
    if not quoted:
        return _BREAKS.sub(" ", text)
    special = any(map(text.__contains__, f',{table.separator}"\r\n'))
    if special or replaced.startswith('"') or (table.spaced and text.startswith(" ")):
        return _quoted(text)
    return text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
