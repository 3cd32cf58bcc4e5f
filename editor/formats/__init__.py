"""Read a file into segments, and write it back with only the translations changed."""

from collections.abc import Mapping
from pathlib import PurePath

from editor.formats import mqxlz, po, rules, subtitles, table, text, tmx, workbook, xliff
from editor.formats.protocol import (
    Change,
    Contents,
    Entry,
    File,
    Format,
    FormatError,
    Options,
    Progress,
)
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
    "File",
    "FormatError",
    "Options",
    "read",
    "write",
]

FORMATS: tuple[Format, ...] = (xliff, mqxlz, po, table, workbook, text, subtitles, tmx)
_BY_EXTENSION = {extension: each for each in FORMATS for extension in each.extensions}
EXTENSIONS = tuple(_BY_EXTENSION)
# A file in one language, whose translation comes in a second file.
ONE_LANGUAGE = (*text.extensions, *subtitles.extensions)
_NO_OPTIONS = Options()


def read(
    name: str, data: bytes, progress: Progress = lambda share: None, options: Options = _NO_OPTIONS
) -> Contents:
    """The segments of the file called `name`. A file that cannot be read raises FormatError."""
    file_format = _format_of(name)
    if options.translations and extension(name) not in ONE_LANGUAGE:
        raise FormatError(f"Only text and subtitles take a second file. Put the MT in {name}.")
    for each in (data, *(file.data for file in options.translations)):
        rules.check_size(each)
    contents = file_format.read(data, progress, options)
    progress(1.0)
    return contents


def write(
    name: str, data: bytes, changes: Mapping[int, Change], options: Options = _NO_OPTIONS
) -> bytes:
    """The file with only these changes, keyed by position in `read`'s entries."""
    if not changes:
        return options.translations[0].data if options.translations else data
    cleaned = {
        at: Change(target, change.state, change.confidence)
        for at, change in changes.items()
        if (target := rules.writable(change.target)) != change.target
    }
    return _format_of(name).write(data, {**changes, **cleaned} if cleaned else changes, options)


def extension(name: str) -> str:
    return PurePath(name).suffix.lower()


def _format_of(name: str) -> Format:
    if (found := extension(name)) not in _BY_EXTENSION:
        kind = f"Files of type {found}" if found else "Files with no extension"
        raise FormatError(f"{kind} are not supported. Use one of {', '.join(EXTENSIONS)}.")
    return _BY_EXTENSION[found]
