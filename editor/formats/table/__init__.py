"""CSV and TSV: a segment a row, under a header that names the columns."""

from collections.abc import Iterator, Mapping

from editor.formats import rules
from editor.formats.protocol import Change, Contents, Entry, FileState, Progress
from editor.formats.table import encoding, export, formulas
from editor.formats.table.layout import Table, find_table

name = "a table"
extensions: tuple[str, ...] = (".csv", ".tsv", ".tab", ".txt")

_ROWS_PER_REPORT = 1000


def read(data: bytes, progress: Progress) -> Contents:
    table = find_table(encoding.decode(data).text)
    entries = rules.collect(_entries(table, progress))
    return Contents(entries, table.columns.source_language, table.columns.target_language)


def write(data: bytes, changes: Mapping[int, Change]) -> bytes:
    original = encoding.decode(data)
    text = export.changed_text(find_table(original.text), changes)
    return data if text == original.text else encoding.encode(text, original)


def _entries(table: Table, progress: Progress) -> Iterator[Entry]:
    roles, others = table.columns.roles, table.columns.others
    for count, row in enumerate(table.segment_rows()):
        if count % _ROWS_PER_REPORT == 0:
            progress(row.start / len(table.lines))
        cells = {role: row.cells[index] for role, index in roles.items()}
        draft, post_edit = (_translation(cells.get(role, "")) for role in ("mt", "post_edit"))
        state: FileState = "confirmed" if post_edit else "untouched" if draft else "empty"
        noted = cells.get("state", "").strip().lower()
        if post_edit and noted in (export.UNCONFIRMED, export.AUTO_APPROVED):
            state = (
                "untouched" if noted == export.AUTO_APPROVED and post_edit == draft else "editing"
            )
        yield Entry(
            source=formulas.unguarded(cells["source"]),
            target=post_edit or draft,
            state=state,
            line=row.start + 1,
            draft=draft,
            engine=cells.get("engine", "").strip(),
            max_length=rules.length_limit(cells.get("max_length", "")),
            columns={key: row.cells[index] for key, index in others.items()},
        )


def _translation(cell: str) -> str:
    return formulas.unguarded(cell) if cell.strip() else ""
