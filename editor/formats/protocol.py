"""What every file format provides, and what it reads a file into."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

FileState = Literal["empty", "untouched", "auto-approved", "editing", "confirmed", "reviewed"]
Progress = Callable[[float], None]


class FormatError(ValueError):
    """A file that cannot be read. The message names the cause, the fix and, if known, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Entry:
    """One segment as a file holds it. Texts carry their inline tags as `tags.py` describes."""

    source: str
    target: str
    state: FileState
    line: int
    draft: str = ""  # raw MT, if the file has it; text that a person confirmed is not MT
    engine: str = ""
    locked: bool = False
    max_length: int | None = None  # in characters, without tags
    tags: Mapping[str, str] = field(default_factory=dict)  # tag number to its native markup
    columns: Mapping[str, str] = field(default_factory=dict)  # a table's other cells, by header


@dataclass(frozen=True, slots=True)
class Contents:
    """A file's segments in order, with its language codes as written, where it names them."""

    entries: list[Entry]
    source_language: str = ""
    target_language: str = ""


@dataclass(frozen=True, slots=True)
class Change:
    """What a segment has become since it was read."""

    target: str
    state: FileState


class Format(Protocol):
    """A module that reads and writes one kind of file.

    It passes the file's own text through `rules.check_characters` and its entries through
    `rules.collect`.
    """

    name: str
    extensions: tuple[str, ...]

    def read(self, data: bytes, progress: Progress) -> Contents:
        """Every segment that has source text, reporting the share done. May raise FormatError."""

    def write(self, data: bytes, changes: Mapping[int, Change]) -> bytes:
        """The file `data` with only these changes, keyed by position in `read`'s entries."""
