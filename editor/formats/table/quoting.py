"""Whether the quotation marks in a tab-separated file are quoting, as Excel's are, or text."""

import csv
import re

_ENCLOSED = re.compile(r'"(?:[^"]++|"")*+"')


def is_quoted(lines: list[str]) -> bool:
    """Weigh the evidence in a table's lines, from its header on."""
    marked = _cells_with('"', lines)
    if not any(cell.startswith('"') for cell in marked):
        return False
    if any(cell.startswith('"') for cell in _cells(lines[0])) or _quotes_hold_rows_together(lines):
        return True
    enclosed = [cell for cell in marked if _ENCLOSED.fullmatch(cell)]
    doubled, bare = sum('""' in cell[1:-1] for cell in enclosed), len(marked) - len(enclosed)
    if doubled or bare:
        return doubled > bare
    # Only whole cells are in quotes. Excel does that to exactly those that hold a comma.
    return enclosed == _cells_with(",", lines)


def _cells(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t")


def _cells_with(sign: str, lines: list[str]) -> list[str]:
    return [cell for line in lines if sign in line for cell in _cells(line) if sign in cell]


def _quotes_hold_rows_together(lines: list[str]) -> bool:
    """Whether more rows fit the header once quoted tabs and line breaks are read as text."""
    tabs = lines[0].count("\t")
    if not (misfits := sum(line.count("\t") != tabs for line in lines if line[0] not in "\r\n")):
        return False
    try:
        rows = csv.reader(lines, delimiter="\t", strict=True)
        return sum(len(row) != tabs + 1 for row in rows if row) < misfits
    except csv.Error:
        return False
