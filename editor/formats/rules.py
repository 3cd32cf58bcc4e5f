"""The limits and rules that hold for every format."""

import re
from collections.abc import Iterable

from editor.formats import tags
from editor.formats.protocol import Entry, FormatError

MAX_BYTES = 200 * 1024 * 1024
MAX_SEGMENTS = 500_000
MAX_CHARACTERS = 10_000

LINE_END = re.compile(r"\r\n?|\n")

# PostgreSQL cannot store NUL, and the other two would be taken for inline tags.
_RESERVED = re.compile(f"[\0{tags.OPEN}{tags.CLOSE}]")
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
    if found := _RESERVED.search(text):
        raise FormatError(
            f"The text holds the non-printing character U+{ord(found[0]):04X}. "
            "Remove it, or save the file again as UTF-8 text.",
            line + count_line_ends(text[: found.start()]),
        )


def count_line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def collect(entries: Iterable[Entry]) -> list[Entry]:
    """Gather entries as a format reads them, so that a file past a limit is refused early."""
    collected: list[Entry] = []
    for entry in entries:
        if len(collected) == MAX_SEGMENTS:
            raise FormatError(
                f"The file has more than {MAX_SEGMENTS:,} segments. Split it into smaller files.",
                entry.line,
            )
        if any(map(_too_long, (entry.source, entry.target, entry.draft))):
            raise FormatError(
                f"This segment is longer than {MAX_CHARACTERS:,} characters. "
                "Split it into sentences.",
                entry.line,
            )
        collected.append(entry)
    if not collected:
        raise FormatError(
            "The file has no segments to translate. Check that it holds the source text."
        )
    return collected


def length_limit(written: str) -> int | None:
    """A limit as a file states it. What is no number, or could never be passed, is no limit."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:[.,]0+)?\s*", written)
    return int(found[1]) or None if found else None


def writable(text: str) -> str:
    """The text with a space for each control character, which one paste is enough to bring."""
    return _TAG_OR_STRAY_DELIMITER.sub(r"\1", _UNWRITABLE.sub(" ", text))


def _too_long(text: str) -> bool:
    return len(text) > MAX_CHARACTERS
