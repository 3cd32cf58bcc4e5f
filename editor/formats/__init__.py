"""Read a bilingual file into segments, and write it back with only the translations changed."""

from collections.abc import Mapping
from pathlib import PurePath

from editor.formats import rules, table, xliff
from editor.formats.protocol import Change, Contents, Entry, Format, FormatError, Progress
from editor.formats.rules import MAX_BYTES, MAX_CHARACTERS, MAX_SEGMENTS

__all__ = [
    "EXTENSIONS",
    "FORMATS",
    "MAX_BYTES",
    "MAX_CHARACTERS",
    "MAX_SEGMENTS",
    "Change",
    "Contents",
    "Entry",
    "FormatError",
    "read",
    "write",
]

FORMATS: tuple[Format, ...] = (
    xliff,
    table,
)
_BY_EXTENSION = {extension: each for each in FORMATS for extension in each.extensions}
EXTENSIONS = tuple(_BY_EXTENSION)


def read(name: str, data: bytes, progress: Progress = lambda share: None) -> Contents:
    """The segments of the file called `name`. A file that cannot be read raises FormatError."""
    file_format = _format_of(name)
    rules.check_size(data)
    contents = file_format.read(data, progress)
    progress(1.0)
    return contents


def write(name: str, data: bytes, changes: Mapping[int, Change]) -> bytes:
    """The file `data` with only these changes, keyed by position in `read`'s entries."""
    if not changes:
        return data
    writable = {at: Change(rules.writable(new.target), new.state) for at, new in changes.items()}
    return _format_of(name).write(data, writable)


def _format_of(name: str) -> Format:
    extension = PurePath(name).suffix.lower()
    if extension not in _BY_EXTENSION:
        kind = f"Files of type {extension}" if extension else "Files with no extension"
        supported = " or ".join(f"{each.name} ({', '.join(each.extensions)})" for each in FORMATS)
        raise FormatError(f"{kind} are not supported. Save the file as {supported}.")
    return _BY_EXTENSION[extension]
