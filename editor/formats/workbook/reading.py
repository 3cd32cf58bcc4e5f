"""A workbook's cells as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from editor.formats import rules, zips
from editor.formats.protocol import FormatError
from editor.formats.table.sheet import Row

MAX_COLUMNS = 200
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")  # as Excel spells a control character


@contextmanager
def opened(data: bytes) -> Iterator[dict[str, Any]]:
    """The visible sheets, by title."""
    from openpyxl import load_workbook  # noqa: PLC0415  (it is slow to import)

    with zips.opened(data) as archive, warnings.catch_warnings():
        _refuse_entities(archive)
        warnings.simplefilter("ignore")  # of the features that it does not read
        try:
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            yield {each.title: each for each in book.worksheets if each.sheet_state == "visible"}
        except FormatError:
            raise
        except (LookupError, OSError, SyntaxError, TypeError, ValueError):
            raise FormatError("The workbook cannot be read. Save it again as XLSX.") from None


def rows_of(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # programs other than Excel often state them wrongly
    for at, values in enumerate(sheet.iter_rows(values_only=True)):
        if at > rules.MAX_LINES:
            raise FormatError(f"The sheet has more than {rules.MAX_LINES:,} rows. Split it.")
        cells = [_text(value) for value in values[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rules.check_characters("".join(cells).replace("\n", ""), at + 1)
            yield Row(at, at + 1, cells)


def _text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value) if "_x" in value else value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def _refuse_entities(archive: zipfile.ZipFile) -> None:
    """No spreadsheet program declares any."""
    for name in archive.namelist():
        with archive.open(name) as part:
            if name.endswith((".xml", ".rels")) and b"<!DOCTYPE" in part.read(4096).replace(
                b"\0", b""
            ):
                raise FormatError("The workbook declares XML entities. Save it again as XLSX.")
