"""Where a table starts in its file, what separates its cells, and its rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from editor.formats import rules
from editor.formats.protocol import FormatError
from editor.formats.table import columns, quoting

MAX_LINES = 5_000_000

_SEPARATORS = "\t,;|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEPARATOR_HINT = re.compile(r'"?sep=([^\w\s"]|\t)', re.IGNORECASE)
_NOT_SOURCE_TEXT = {"", "```"}  # a table copied from a chat ends with a code fence
_LINES_SEARCHED = 50
_LINES_PER_HEADER = 10


class Row(NamedTuple):
    start: int  # it covers `lines[start:end]`
    end: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Table:
    lines: list[str]  # the whole file, with its line ends
    header: Row
    columns: columns.Columns
    separator: str
    quoted: bool
    spaced: bool  # whether a space follows each separator, as people type it

    def rows(self) -> Iterator[Row]:
        """The rows under the header that are not blank, each exactly as wide as the header."""
        width = len(self.header.cells)
        for start, end, cells in self._records():
            if any(cell.strip() for cell in cells[width:]):
                raise FormatError(
                    f"This row has {len(cells)} cells, but the header has {width}. "
                    "Put text that holds the separator in double quotes, or name every column.",
                    start + 1,
                )
            if any(cell.strip() for cell in cells):
                yield Row(start, end, cells[:width] + [""] * (width - len(cells)))

    def segment_rows(self) -> Iterator[Row]:
        source = self.columns.roles["source"]
        return (row for row in self.rows() if row.cells[source].strip() not in _NOT_SOURCE_TEXT)

    def _records(self) -> Iterator[Row]:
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


def split_lines(text: str) -> list[str]:
    """Lines with their ends. `str.splitlines` would also break at separators that are text."""
    return _LINE.findall(text)


def find_table(text: str) -> Table:
    """The table in a file's text, below any title."""
    if rules.count_line_ends(text) > MAX_LINES:
        raise FormatError(
            f"The file has more than {MAX_LINES:,} lines. Split it into smaller files."
        )
    lines = split_lines(text)
    header, separator = _find_header(lines)
    found = columns.read_header(header.cells, header.start + 1)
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
        for start in islice(filled, _LINES_SEARCHED)
        for separator in (hint[1] if hint else _SEPARATORS)
        if (row := _row_at(lines, start, separator))
    ]
    likelihood, best = 0, None
    for row, separator in sorted(candidates, key=lambda each: (each[0].start, -len(each[0].cells))):
        if (score := columns.likelihood(row.cells)) > likelihood:
            likelihood, best = score, (row, separator)
    if best is None:
        raise FormatError(
            "No header row names a source column. Start the table with a row of column names, "
            'such as "source" and "mt".',
            candidates[0][0].start + 1 if candidates else None,
        )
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
