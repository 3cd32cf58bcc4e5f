"""XLSX. Every visible sheet that has a header is read, as a table is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from editor.formats import rules
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress
from editor.formats.table import columns
from editor.formats.table.sheet import (
    ROWS_SEARCHED,
    NoHeaderError,
    Preview,
    Row,
    Sheet,
    as_read,
    corrected,
)
from editor.formats.workbook.reading import opened, rows_of
from editor.languages import Pair

name = "XLSX"
extensions: tuple[str, ...] = (".xlsx", ".xlsm")


@dataclass(frozen=True)
class _Worksheet(Sheet):
    title: str
    filled: list[Row]
    header: Row
    columns: columns.Columns

    def records(self) -> Iterator[Row]:
        return (row for row in self.filled if row.start >= self.header.end)


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    sheets = _sheets(data, options)

    def entries() -> Iterator[Entry]:
        for done, sheet in enumerate(sheets):
            progress((done + 0.5) / len(sheets))
            yield from map(sheet.entry, sheet.segment_rows())

    languages = _languages(sheets)
    return Contents(rules.collect(entries()), *languages)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    from editor.formats.workbook import export  # noqa: PLC0415  (openpyxl is slow to import)

    edits, first = {}, 0
    for sheet in _sheets(data, options):
        if found := sheet.edits(changes, first):
            edits[sheet.title] = found
        first += sum(1 for _ in sheet.segment_rows())
    return export.edited(data, edits) if edits else data


def preview(data: bytes, options: Options) -> Preview:
    """Of the sheet that the layout names, or else the first that has a header."""
    with opened(data) as visible:
        heads = {
            title: list(islice(rows_of(sheet), ROWS_SEARCHED)) for title, sheet in visible.items()
        }
    headed = (title for title, rows in heads.items() if _header(rows))
    title = options.layout.get("sheet")
    title = title if title in heads else next(headed, next(iter(heads), ""))
    layout = options.layout if "roles" in options.layout else {}
    rows = heads.get(title, [])
    return Preview(
        rows, as_read(lambda: _worksheet(title, rows, layout)) | {"sheet": title}, list(heads)
    )


def _sheets(data: bytes, options: Options) -> list[_Worksheet]:
    sheets = []
    with opened(data) as visible:
        for title, sheet in visible.items():
            if options.layout.get("sheet", title) == title:
                with suppress(NoHeaderError):
                    sheets.append(_worksheet(title, list(rows_of(sheet)), options.layout))
    if not sheets:
        raise NoHeaderError
    return sheets


def _languages(sheets: list[_Worksheet]) -> Pair:
    known = Pair("", "")
    for sheet in sheets:
        named = Pair(sheet.columns.source_language, sheet.columns.target_language)
        if named.contradicts(known):
            raise FormatError(
                f'The sheet "{sheet.title}" is {named}, but an earlier one is {known}. '
                "Choose one sheet, or save one file for each language pair."
            )
        known = Pair(known.source or named.source, known.target or named.target)
    return known


def _header(rows: list[Row]) -> Row | None:
    best = max(rows[:ROWS_SEARCHED], key=lambda row: columns.likelihood(row.cells), default=None)
    return best if best and columns.likelihood(best.cells) else None


def _worksheet(title: str, rows: list[Row], layout: Mapping[str, Any]) -> _Worksheet:
    if layout and rows:
        return _Worksheet(title, rows, *corrected(rows, layout))
    if not (header := _header(rows)):
        raise NoHeaderError
    # Cells to the right of the header have no name, but new columns must go past them.
    cells = header.cells + [""] * (max(len(row.cells) for row in rows) - len(header.cells))
    found = columns.read_header(cells, header.start + 1)
    return _Worksheet(title, rows, header._replace(cells=cells), found)
