import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from editor import formats
from editor.formats import Change, FormatError, Options, workbook


def saved(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        sheet["B2"].font = Font(bold=True)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
    book.save(data := io.BytesIO())
    return data.getvalue()


def pairs(data, **options):
    return [e[:2] for e in formats.read("a.xlsx", data, options=Options(**options)).entries]


def cells(data, title):
    return list(load_workbook(io.BytesIO(data))[title].values)


def test_every_visible_sheet_with_a_header_is_read():
    data = saved(
        about=[["Read this first"]],
        first=[["Order 7"], [], ["ID", "SOURCE", "MT"], [1, "One", "Eins"]],
        hidden=[["source"], ["Secret"]],
        second=[["en", "de"], ["007", 1.5], [date(2024, 2, 1), 12]],
    )
    assert pairs(data) == [("One", "Eins"), ("007", "1.5"), ("2024-02-01", "12")]
    written = formats.write("a.xlsx", data, {1: Change("008", "confirmed")})
    assert cells(written, "second")[1] == ("007", "008")
    before, after = (zipfile.ZipFile(io.BytesIO(each)) for each in (data, written))
    changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet4.xml"]


@pytest.mark.parametrize("target", ["=1+1", "- item", "'=quoted", "007"])
def test_text_stays_text_in_its_own_style(target):
    data = saved(only=[["source", "mt", "length"], ["One", "Eins", "=LEN(B2)"]])
    written = formats.write("a.xlsx", data, {0: Change(target, "confirmed")})
    sheet = load_workbook(io.BytesIO(written))["only"]
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["B2"].font.b) == (target, "s", True)
    assert sheet["C2"].value == "=LEN(B2)"
    assert pairs(written) == [("One", target)]


@pytest.mark.parametrize("target", ["_x0041_", "_x000A_x000A_"])
def test_text_that_looks_like_an_excel_escape_is_escaped(target):
    written = formats.write(
        "a.xlsx", saved(only=[["source"], ["a"]]), {0: Change(target, "editing")}
    )
    assert b">_x005F_x" in zipfile.ZipFile(io.BytesIO(written)).read("xl/worksheets/sheet1.xml")
    assert pairs(written) == [("a", target)]


def test_new_columns_go_past_every_cell_in_use():
    data = saved(only=[["source"], ["One", None, "remark"]])
    assert cells(formats.write("a.xlsx", data, {0: Change("Eins", "untouched", 72)}), "only") == [
        ("source", None, None, "target", "emendo_confidence"),
        ("One", None, "remark", "Eins", "72"),
    ]


def test_of_sheets_in_different_languages_one_must_be_chosen():
    data = saved(german=[["en", "de"], ["One", "Eins"]], french=[["en", "fr"], ["One", "Un"]])
    with pytest.raises(FormatError, match=r'"french" is English to French.*Choose one sheet'):
        pairs(data)
    preview = workbook.preview(data, Options(layout={"sheet": "french"}))
    assert preview.sheets == ["german", "french"]
    assert pairs(data, layout=preview.layout) == [("One", "Un")]


def test_another_kind_of_file_is_refused():
    with pytest.raises(FormatError, match="not what its extension says"):
        pairs(b"source,mt\nOne,Eins\n")
