"""Putting text into a workbook's cells, in its own XML.

A library that loads and saves a workbook drops what it does not know: charts, images, and the
values of formulas. Here every other byte of every part stays.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping

from openpyxl.utils import coordinate_to_tuple, get_column_letter

from editor.formats import markup, zips
from editor.formats.markup import Document, Element, Splice
from editor.formats.table.sheet import Edits

_WORKBOOK, _LINKS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
_CHAIN = "xl/calcChain.xml"  # Excel rebuilds it, and calls a workbook damaged if it is stale
_STARTS_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_CHAIN_ENTRY = re.compile(rb"<[^<>]*calcChain[^<>]*/>")


def edited(data: bytes, edits: Mapping[str, Edits]) -> bytes:
    """`edits` are by the title of their sheet."""
    changed: dict[str, bytes | None] = {}
    with zips.opened(data) as archive:
        for title, part in _parts(archive).items():
            if title in edits:
                document = markup.load(archive.read(part))
                changed[part] = document.spliced(_splices(document, edits[title]))
        if _CHAIN in archive.namelist():
            changed |= {
                name: _CHAIN_ENTRY.sub(b"", archive.read(name)) for name in (_LINKS, _TYPES)
            }
            changed[_CHAIN] = None
    return zips.with_members(data, changed)


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    def elements(part: str, name: str) -> Iterator[Element]:
        return (
            path[-1] for path in markup.stream(markup.load(archive.read(part)), name) if path[1:]
        )

    targets = {e.attributes["Id"]: e.attributes["Target"] for e in elements(_LINKS, "Relationship")}
    return {
        sheet.attributes["name"]: posixpath.normpath(posixpath.join("/xl", targets[link]))[1:]
        for sheet in elements(_WORKBOOK, "sheet")
        for key, link in sheet.attributes.items()
        if key.endswith(" id")
    }


def _splices(document: Document, edits: Edits) -> Iterator[Iterable[Splice]]:
    at, orphaned = -1, set[str]()
    for *above, element in markup.stream(document, "row", "dimension"):
        if element.name == "dimension":  # it is optional, and a new column would make it wrong
            yield [element.removed()]
        elif above and above[-1].name == "sheetData":
            at = int(element.attributes.get("r", at + 2)) - 1
            yield _row(element, at, dict(edits.get(at, {})), orphaned)


def _row(row: Element, at: int, texts: dict[int, str], orphaned: set[str]) -> Iterator[Splice]:
    """`orphaned` gathers the shared formulas whose first cell was replaced."""
    if texts and "spans" in row.attributes:
        yield row.with_attributes({"spans": None})
    column = -1
    for cell in row.children("c") if texts or orphaned else ():
        column = (
            coordinate_to_tuple(cell.attributes["r"])[1] - 1
            if "r" in cell.attributes
            else column + 1
        )
        for new in sorted(each for each in texts if each < column):
            yield Splice(cell.start, cell.start, _cell(row, at, new, texts.pop(new)))
        formula = cell.child("f")
        if column in texts:
            if formula and "ref" in formula.attributes:
                orphaned.add(formula.value("si"))
            style = cell.attributes.get("s")
            yield Splice(cell.start, cell.end, _cell(row, at, column, texts.pop(column), style))
        elif formula and formula.value("t") == "shared" and formula.value("si") in orphaned:
            yield formula.removed()  # its value stays
    added = "".join(_cell(row, at, new, texts[new]) for new in sorted(texts) if texts[new])
    if added:
        yield Splice(row.children("c")[-1].end, row.children("c")[-1].end, added)


def _cell(row: Element, at: int, column: int, text: str, style: str | None = None) -> str:
    """An inline string, which is text whatever it starts with."""
    c, inline, t = map(row.sibling_name, ("c", "is", "t"))
    start = markup.with_attribute(
        f'<{c} r="{get_column_letter(column + 1)}{at + 1}" t="inlineStr">', "s", style
    )
    content = markup.escaped(_STARTS_AN_ESCAPE.sub("_x005F_", text))
    return f'{start}<{inline}><{t} xml:space="preserve">{content}</{t}></{inline}></{c}>'
