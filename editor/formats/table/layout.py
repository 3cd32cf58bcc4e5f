"""Where a table starts in its file, what separates its cells, and its rows."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from editor.formats import rules
from editor.formats.protocol import FormatError
from editor.formats.table import columns, formulas, quoting
from editor.formats.table.sheet import ROWS_SEARCHED, NoHeaderError, Row, Sheet, corrected

_SEPARATORS = "\t,;|"
_SEPARATOR_HINT = re.compile(r'"?sep=([^\w\s"]|\t)', re.IGNORECASE)
_LINES_PER_HEADER = 10


@dataclass(frozen=True, slots=True)
class Table(Sheet):
    lines: list[str]  # the whole file, with its line ends
    header: Row
    columns: columns.Columns
    separator: str
    quoted: bool
    spaced: bool  # whether a space follows each separator, as people type it

    def text_of(self, cell: str) -> str:
        return formulas.unguarded(cell)

    def records(self) -> Iterator[Row]:
        first = start = self.header.end
        reader = csv.reader(
            islice(self.lines, first, None),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.spaced,
            strict=True,
        )
        try:
            for cells in reader:
                yield Row(start, first + reader.line_num, cells)
                start = first + reader.line_num
        except csv.Error:
            raise FormatError(_problem(self.lines[start]), start + 1) from None


def find_table(text: str, layout: Mapping[str, Any] | None = None) -> Table:
    """The table in a file's text, below any title, or as a person's `layout` has it."""
    lines = rules.split_lines(text)
    if layout:
        whole = headless(lines)
        header, found = corrected(list(islice(whole.records(), ROWS_SEARCHED)), layout)
        return replace(whole, header=header, columns=found)
    header, separator = _find_header(lines)
    return _table(lines, header, columns.read_header(header.cells, header.start + 1), separator)


def headless(lines: list[str]) -> Table:
    """All of the file as rows, divided by its header's separator or else by the most usual one."""
    try:
        _, separator = _find_header(lines)
    except NoHeaderError:
        first = [line for line in lines[:ROWS_SEARCHED] if line.strip()]
        separator = max(_SEPARATORS, key=lambda sign: sum(sign in line for line in first))
    return _table(lines, Row(0, 0, []), columns.Columns({}, {}, {}), separator)


def _table(lines: list[str], header: Row, found: columns.Columns, separator: str) -> Table:
    if separator == "\t":
        return Table(lines, header, found, "\t", quoting.is_quoted(lines[header.start :]), False)
    line = lines[header.start]
    spaced = line.count(f"{separator} ") == line.count(separator) > 0
    return Table(lines, header, found, separator, True, spaced)


def _find_header(lines: list[str]) -> tuple[Row, str]:
    """The likeliest header, with the separator that divides it into most cells."""
    hint = _SEPARATOR_HINT.match(lines[0]) if lines else None
    filled = (start for start, line in enumerate(lines) if line.strip(f"{_SEPARATORS} \r\n"))
    candidates = [
        (row, separator)
        for start in islice(filled, ROWS_SEARCHED)
        for separator in (hint[1] if hint else _SEPARATORS)
        if (row := _row_at(lines, start, separator))
    ]
    likelihood, best = 0, None
    for row, separator in sorted(candidates, key=lambda each: (each[0].start, -len(each[0].cells))):
        if (score := columns.likelihood(row.cells)) > likelihood:
            likelihood, best = score, (row, separator)
    if best is None:
        raise NoHeaderError(candidates[0][0].start + 1 if candidates else None)
    row, separator = best
    if len(row.cells) == 1 and not hint:
        # One column shows no separator: it is CSV unless it has commas outside quotes.
        bare_comma = any("," in line and '"' not in line for line in lines[row.end :])
        separator = "\t" if bare_comma else ","
    return row, separator


def _row_at(lines: list[str], start: int, separator: str) -> Row | None:
    reader = csv.reader(
        lines[start : start + _LINES_PER_HEADER],
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return Row(start, start + reader.line_num, cells)


def _problem(line: str) -> str:
    if len(line) > csv.field_size_limit():
        return "A cell in this row is far too long for a segment. Split it into sentences."
    return (
        "A quoted cell in this row is not closed properly. End it with a double quote, "
        'and write any double quote inside it twice ("").'
    )
