"""The limits and rules that hold for every format."""

import io
import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from editor.formats import tags
from editor.formats.protocol import SCORE_NOTE, Entry, FormatError, NoSegmentsError, Proposal

MAX_BYTES = 200 * 1024 * 1024
MAX_SEGMENTS = 500_000
MAX_CHARACTERS = 10_000
MAX_LINES = 5_000_000
MAX_DRAFTS = 10

LINE_END = re.compile(r"\r\n?|\n")

# PostgreSQL cannot store NUL, and the other two would be taken for inline tags.
_RESERVED = ("\0", tags.OPEN, tags.CLOSE)
# What XML cannot hold, even as a reference. Direction marks and joiners are text, and stay.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG_OR_STRAY_DELIMITER = re.compile(f"({tags.TAG.pattern})|[{tags.OPEN}{tags.CLOSE}]")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise FormatError(
            f"The file is larger than {MAX_BYTES // 1024**2} MB. Split it into smaller files."
        )
    if not data or data.isspace():
        raise FormatError("The file is empty. Check that it was saved, and choose it again.")


def check_characters(text: str, line: int = 1) -> None:
    """Refuse reserved characters in a file's own text, which starts at `line`."""
    if any(map(text.__contains__, _RESERVED)):
        at = min(text.index(sign) for sign in _RESERVED if sign in text)
        raise FormatError(
            f"The text holds the non-printing character U+{ord(text[at]):04X}. "
            "Remove it, or save the file again as UTF-8 text.",
            line + count_line_ends(text[:at]),
        )


def count_line_ends(text: str) -> int:
    lone_returns = text.count("\r") - text.count("\r\n") if "\r" in text else 0
    return text.count("\n") + lone_returns


def collect(entries: Iterable[Entry]) -> list[Entry]:
    """Gather entries as a format reads them, so that a file past a limit is refused early."""
    collected: list[Entry] = []
    for entry in entries:
        if len(collected) == MAX_SEGMENTS:
            raise FormatError(
                f"The file has more than {MAX_SEGMENTS:,} segments. Split it into smaller files.",
                entry.line,
            )
        longest = max(len(entry.source), len(entry.target), len(entry.draft))
        for other in entry.others:
            longest = max(longest, len(other.text))
        if longest > MAX_CHARACTERS:
            raise FormatError(
                f"This segment is longer than {MAX_CHARACTERS:,} characters. "
                "Split it into sentences.",
                entry.line,
            )
        collected.append(
            _nearest_draft_first(entry) if entry.others and entry.target != entry.draft else entry
        )
    if not collected:
        raise NoSegmentsError(
            "The file has no segments to translate. Check that it holds the source text."
        )
    return collected


def _nearest_draft_first(entry: Entry) -> Entry:
    """No file says which of several drafts a person started from. It was likely the nearest."""
    drafts = [Proposal(entry.draft, entry.engine), *entry.others]
    nearest, *others = sorted(drafts, key=lambda draft: Indel.distance(draft.text, entry.target))
    return entry._replace(draft=nearest.text, engine=nearest.engine, others=others)


def length_limit(written: str) -> int | None:
    """A limit as a file states it. What is no number, or could never be passed, is no limit."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:[.,]0+)?\s*", written)
    return int(found[1]) or None if found else None


def writable(text: str) -> str:
    """The text with a space for each control character, which one paste is enough to bring."""
    text = _UNWRITABLE.sub(" ", text)
    if tags.OPEN in text or tags.CLOSE in text:
        return _TAG_OR_STRAY_DELIMITER.sub(lambda found: found[1] or "", text)
    return text


def split_lines(text: str) -> list[str]:
    """Lines with their ends. `str.splitlines` would also break at separators that are text."""
    if count_line_ends(text) > MAX_LINES:
        raise FormatError(
            f"The file has more than {MAX_LINES:,} lines. Split it into smaller files."
        )
    data = io.BytesIO(text.encode())  # a StringIO would take four bytes for each character
    return io.TextIOWrapper(data, "utf-8", newline="").readlines()


def line_end_of(text: str) -> str:
    found = LINE_END.search(text)
    return found[0] if found else "\n"


def joined_notes(notes: Iterable[str]) -> str:
    """Less any score that an earlier export wrote."""
    kept = [note.strip() for note in notes if not note.startswith(SCORE_NOTE)]
    return "\n".join(filter(None, kept))[:MAX_CHARACTERS]
