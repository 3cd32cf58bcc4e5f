"""A file's segments as the scoring library's rows."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from editor.formats import Entry, FormatError
from editor.formats.rules import MAX_DRAFTS
from editor.formats.tags import plain
from editor.states import DONE
from scoring.rows import Row

# What a model can be fitted to, and what the file then needs.
TARGETS = {
    "hter": "a `post_edit` column, or confirmed targets with their MT in `alt-trans`",
    "reference": "a `reference` column",
    "score": "a `score` column",
}


def has_draft(entry: Entry) -> bool:
    return bool(plain(entry.draft).strip())


def post_edit_of(entry: Entry) -> str | None:
    """The text that a person confirmed for this entry's draft, if the file has both."""
    text = plain(entry.target)
    return text if entry.state in DONE and has_draft(entry) and text.strip() else None


def rows_to_score(entries: Iterable[Entry]) -> list[Row]:
    """Each entry's draft or, where the file has none, its target."""
    return _with_other_drafts([_row(entry, entry.draft or entry.target) for entry in entries])


def labelled_rows(entries: Iterable[Entry], target: str = "hter") -> list[Row]:
    """The entries that have a draft and the given kind of answer. There is at least one."""
    rows = []
    for entry in filter(has_draft, entries):
        edited, reference = post_edit_of(entry), entry.columns.get("reference", "").strip() or None
        right = {"hter": edited, "reference": reference, "score": edited or reference}[target]
        score = _score(entry) if target == "score" else None
        if (score if target == "score" else right) is not None:
            rows.append(replace(_row(entry, entry.draft), post_edit=right, score=score))
    if not rows:
        raise FormatError(f"No row has both a draft and its answer. Add {TARGETS[target]}.")
    return _with_other_drafts(rows)


def _row(entry: Entry, draft: str) -> Row:
    return Row(
        plain(entry.source),
        plain(draft),
        document=document_of(entry),
        engine=entry.engine,
        others=tuple(plain(other.text) for other in entry.others),
        back_translation=entry.columns.get("back_translation", "").strip(),
    )


def _with_other_drafts(rows: list[Row]) -> list[Row]:
    """Rows of one source from different engines are each other's other drafts."""
    drafts: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        drafts[row.source].setdefault(row.engine, row.draft)
    for row in rows:
        others = (text for engine, text in drafts[row.source].items() if engine != row.engine)
        row.others = row.others or tuple(islice(others, MAX_DRAFTS - 1))
    return rows


def _score(entry: Entry) -> float | None:
    if not (cell := entry.columns.get("score", "").strip()):
        return None
    try:
        score = float(cell.replace(",", "."))
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise FormatError(f'The score "{cell}" is not a number.', entry.line)
    return score


def translations(entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """A corpus's sources with their good translations. There is at least one."""
    pairs = ((entry.source, _good_translation(entry)) for entry in entries)
    if found := [(plain(source), plain(text)) for source, text in pairs if text.strip()]:
        return found
    if any(entry.headed_mt and has_draft(entry) for entry in entries):
        raise FormatError(
            "The file has only raw MT, and a corpus needs good translations. Add a `reference` or "
            "`post_edit` column or, if people made these, head their column `target`."
        )
    raise FormatError("The file has no translations. Add a `reference` column.")


def _good_translation(entry: Entry) -> str:
    unchecked = entry.headed_mt and entry.state not in DONE
    return entry.columns.get("reference") or ("" if unchecked else entry.target)


def document_of(entry: Entry) -> str:
    """Which document a table says that its row is from, if it says."""
    return next(filter(None, map(entry.columns.get, ("document", "doc", "file"))), "").strip()
