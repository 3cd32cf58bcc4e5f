"""CSV and TSV: a segment a row, under a header that names the columns."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from editor.formats import encoding, rules
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress
from editor.formats.table import columns, export
from editor.formats.table.layout import Table, find_table, headless
from editor.formats.table.sheet import ROWS_SEARCHED, NoHeaderError, Preview, Row, as_read

name = "a table"
extensions: tuple[str, ...] = (".csv", ".tsv", ".tab")

_ROWS_PER_REPORT = 1000
_ENOUGH_FOR_A_HEADER = 100_000  # characters


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    decoded = encoding.decode(data, options.languages)
    table = find_table(decoded.text, options.layout)
    languages = table.columns.source_language, table.columns.target_language
    return Contents(rules.collect(_entries(table, progress)), *languages, decoded.narrow_encoding)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    original = encoding.decode(data, options.languages)
    text = export.changed_text(find_table(original.text, options.layout), changes)
    return data if text == original.text else encoding.encode(text, original)


def preview(data: bytes, options: Options) -> Preview:
    text = encoding.decode(data, options.languages).text
    rows: list[Row] = []
    with suppress(FormatError):  # the rows before a broken one still show the columns
        rows.extend(islice(headless(rules.split_lines(text)).records(), ROWS_SEARCHED))
    return Preview(rows, as_read(lambda: find_table(text, options.layout)))


def has_header(text: str) -> bool:
    """Whether text is surely a table. Prose can have a line that only says "Source"."""
    try:
        header = find_table(text[:_ENOUGH_FOR_A_HEADER]).header
    except FormatError as error:
        return not isinstance(error, NoHeaderError) and "\t" in text[:_ENOUGH_FOR_A_HEADER]
    tabbed = "\t" in text[:_ENOUGH_FOR_A_HEADER] and len(header.cells) > 1
    return tabbed or columns.likelihood(header.cells) == 2


def _entries(table: Table, progress: Progress) -> Iterator[Entry]:
    for count, row in enumerate(table.segment_rows()):
        if count % _ROWS_PER_REPORT == 0:
            progress(row.start / len(table.lines))
        yield table.entry(row)
