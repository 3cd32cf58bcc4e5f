"""What every file format provides, and what it reads a file into."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

FileState = Literal["empty", "untouched", "auto-approved", "editing", "confirmed", "reviewed"]
Progress = Callable[[float], None]
BY_A_PERSON: tuple[FileState, ...] = ("confirmed", "reviewed")
SCORE_NOTE = "Emendo confidence: "
NO_TAGS: Mapping[str, str] = {}  # shared, since most segments have none


class FormatError(ValueError):
    """A file that cannot be read. The message names the cause, the fix and, if known, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)
        self.line = line


class NoSegmentsError(FormatError):
    """A sound file that has nothing to translate."""


class Proposal(NamedTuple):
    text: str
    engine: str


class Entry(NamedTuple):
    """One segment as a file holds it. Texts carry their inline tags as `tags.py` describes."""

    source: str
    target: str
    state: FileState
    line: int
    draft: str = ""  # raw MT, if the file has it; text that a person confirmed is not MT
    engine: str = ""
    others: Sequence[Proposal] = ()  # more drafts
    locked: bool = False
    max_length: int | None = None  # in characters, without tags
    tags: Mapping[str, str] = NO_TAGS  # tag number to its native markup
    columns: Mapping[str, str] = {}  # a table's other cells, by header
    note: str = ""
    context: str = ""  # segments with one source are repetitions only if they share this too
    timing: tuple[float, float] | None = None  # a cue's start and end, in seconds
    headed_mt: bool = False  # a table calls the draft MT; a lone `target` column is a draft too


@dataclass(frozen=True, slots=True)
class Contents:
    """A file's segments in order, with its language codes as written, where it names them."""

    entries: list[Entry]
    source_language: str = ""
    target_language: str = ""
    narrow_encoding: str = ""  # set if an export cannot hold every character in the file's own


@dataclass(frozen=True, slots=True)
class Change:
    """What a segment has become since it was read."""

    target: str
    state: FileState
    confidence: int | None = None  # to be written beside it, where the format has a place


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Options:
    """What a file does not say of itself. Reading and writing must be given the same."""

    source_language: str = ""
    target_language: str = ""
    translations: Sequence[File] = ()  # of a file in one language; the first is the one exported
    layout: Mapping[str, Any] = field(default_factory=dict)  # of a table, as a person corrected it

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_language, self.target_language


class Format(Protocol):
    """A module that reads and writes one kind of file.

    It passes the file's own text through `rules.check_characters` and its entries through
    `rules.collect`.
    """

    name: str
    extensions: tuple[str, ...]

    def read(self, data: bytes, progress: Progress, options: Options) -> Contents:
        """Every segment that has source text, reporting the share done. May raise FormatError."""

    def write(self, data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
        """The file with only these changes, keyed by position in `read`'s entries."""
