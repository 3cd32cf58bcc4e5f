"""Tables to download. Text in them stays text, whatever it starts with."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from editor.formats.table.formulas import guarded

_WIDEST = 50


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]


def _each_text(sheet: Sheet, change: Callable[[str], str]) -> list[list[Any]]:
    rows = (sheet.header, *sheet.rows)
    return [[change(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]


def as_csv(sheet: Sheet) -> bytes:
    csv.writer(text := io.StringIO()).writerows(_each_text(sheet, lambda t: guarded(t.strip())))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def as_xlsx(sheet: Sheet) -> bytes:
    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = sheet.title, "A2"
    for row in _each_text(sheet, lambda text: ILLEGAL_CHARACTERS_RE.sub(" ", text)):
        page.append(row)
    for column in page.columns:
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        page.column_dimensions[get_column_letter(column[0].column or 1)].width = min(
            widest + 2, _WIDEST
        )
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
    book.save(data := io.BytesIO())
    return data.getvalue()


WRITERS = {"xlsx": as_xlsx, "csv": as_csv}
