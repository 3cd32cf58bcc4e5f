"""What delimited text and a workbook's sheet share: rows under a header, read and edited."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from editor.formats import rules, tags
from editor.formats.protocol import BY_A_PERSON, Change, Entry, FileState, FormatError, Proposal
from editor.formats.table import columns

Edits = dict[int, dict[int, str]]  # the new text of cells, by the row's start and by column

# Without this beside it, half-done text or raw MT would read back as a person's finished post-edit.
UNCONFIRMED, AUTO_APPROVED = "unconfirmed", "auto-approved"
ROWS_SEARCHED = 50
_NOT_SOURCE_TEXT = {"", "```"}  # a table copied from a chat ends with a code fence
_NOTES = ("note", "notes", "comment", "comments", "context", "description")
_CONFIDENCE = "emendo_confidence"


class Row(NamedTuple):
    start: int  # it covers the lines, or the sheet's rows, from `start` to before `end`
    end: int
    cells: list[str]


class Preview(NamedTuple):
    """A table's first rows, and how they are read, in the shape of `Options.layout`."""

    rows: list[Row]
    layout: dict[str, Any]
    sheets: Sequence[str] = ()


class NoHeaderError(FormatError):
    def __init__(self, line: int | None = None) -> None:
        super().__init__(
            "No header row names a source column. Start the table with a row of column names, "
            'such as "source" and "mt".',
            line,
        )


class Sheet(ABC):
    header: Row  # it covers nothing if the table has none
    columns: columns.Columns

    @abstractmethod
    def records(self) -> Iterator[Row]:
        """All that follows the header."""

    def text_of(self, cell: str) -> str:
        return cell

    def rows(self) -> Iterator[Row]:
        """The rows under the header that are not blank, each exactly as wide as the header."""
        width = len(self.header.cells)
        for row in self.records():
            start, end, cells = row
            if "".join(cells[width:]).strip():
                raise FormatError(
                    f"This row has {len(cells)} cells, but the header has {width}. "
                    "Put text that holds the separator in double quotes, or name every column.",
                    start + 1,
                )
            if any(map(str.strip, cells)):
                fitted = len(cells) == width
                yield row if fitted else Row(start, end, (cells + [""] * width)[:width])

    def segment_rows(self) -> Iterator[Row]:
        source = self.columns.roles["source"]
        return (row for row in self.rows() if row.cells[source].strip() not in _NOT_SOURCE_TEXT)

    def entry(self, row: Row) -> Entry:
        cells, roles, drafts = row.cells, self.columns.roles, []
        named = cells[roles["engine"]].strip() if "engine" in roles else ""
        for index, engine in self.columns.drafts.items():
            if cells[index].strip():
                drafts.append(Proposal(self.text_of(cells[index]), engine or named))
        draft, engine = drafts[0] if drafts else ("", named)
        edit = cells[roles["post_edit"]] if "post_edit" in roles else ""
        edit = self.text_of(edit) if edit.strip() else ""
        state: FileState = "confirmed" if edit else "untouched" if draft else "empty"
        noted = cells[roles["state"]].strip().lower() if "state" in roles else ""
        if edit and noted in (UNCONFIRMED, AUTO_APPROVED):
            state = "untouched" if noted == AUTO_APPROVED and edit == draft else "editing"
        limit = rules.length_limit(cells[roles["max_length"]]) if "max_length" in roles else None
        others = {key: cells[index] for key, index in self.columns.others.items()}
        notes = [others[key] for key in _NOTES if key in others] if others else None
        return Entry(
            self.text_of(cells[roles["source"]]),
            edit or draft,
            state,
            row.start + 1,
            draft,
            engine,
            drafts[1:] or (),
            max_length=limit,
            columns=others,
            headed_mt=self.columns.headed_mt,
            note=rules.joined_notes(notes) if notes else "",
        )

    def edits(self, changes: Mapping[int, Change], first: int = 0) -> Edits:
        """`first` is the position of this table's first segment. New columns go on the right."""
        places = dict(self.columns.roles)
        if _CONFIDENCE in self.columns.others:
            places[_CONFIDENCE] = self.columns.others[_CONFIDENCE]
        width = len(self.header.cells)
        added: dict[int, str] = {}
        edits: Edits = {}
        for position, row in enumerate(self.segment_rows(), first):
            if change := changes.get(position):
                for role, text in self._texts(row, change).items():
                    at = places.get(role, width)
                    if text != (self.text_of(row.cells[at]) if at < width else ""):
                        if role not in places:
                            places[role] = width + len(added)
                            added[places[role]] = _NEW_HEADINGS.get(role, role)
                        edits.setdefault(row.start, {})[places[role]] = text
        if added:
            for row in self.rows():
                edits[row.start] = dict.fromkeys(added, "") | edits.get(row.start, {})
            if self.header.end > self.header.start:
                edits[self.header.start] = added
        return edits

    def _texts(self, row: Row, change: Change) -> dict[str, str]:
        """By role. Beside several MT columns, post-edits get a column of their own."""
        text, roles = tags.plain(change.target), self.columns.roles
        score = {} if change.confidence is None else {_CONFIDENCE: str(change.confidence)}
        if "post_edit" not in roles and len(self.columns.drafts) < 2:
            return {"mt": text} | score
        if change.state == "untouched" and text == self.entry(row).draft:
            return {"post_edit": "", "state": ""} | score
        unfinished = UNCONFIRMED if text.strip() and change.state not in BY_A_PERSON else ""
        noted = AUTO_APPROVED if change.state == "auto-approved" else unfinished
        return {"post_edit": text, "state": noted} | score


_NEW_HEADINGS = {"mt": "target", "state": "post_edit_state"}


def corrected(rows: Sequence[Row], layout: Mapping[str, Any]) -> tuple[Row, columns.Columns]:
    """The header and columns that a person chose, from among a table's first rows."""
    width = max(len(layout["roles"]), *(len(row.cells) for row in rows))
    header = next((row for row in rows if row.start == layout["header"]), None)
    header = header or Row(rows[0].start, rows[0].start, [])
    cells = header.cells + [""] * (width - len(header.cells))
    return header._replace(cells=cells), columns.chosen(cells, layout["roles"])


def as_read(find: Callable[[], Sheet]) -> dict[str, Any]:
    """How a table is read now, as a layout to correct."""
    try:
        sheet = find()
    except FormatError:
        return {"header": -1, "roles": []}
    header = sheet.header.start if sheet.header.end > sheet.header.start else -1
    return {"header": header, "roles": sheet.columns.by_index(len(sheet.header.cells))}
