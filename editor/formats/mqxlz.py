"""memoQ's usual export: a zip of an MQXLIFF file and its skeleton."""

from collections.abc import Mapping

from editor.formats import rules, xliff, zips
from editor.formats.protocol import Change, Contents, File, FormatError, Options, Progress

name = "MQXLZ"
extensions: tuple[str, ...] = (".mqxlz",)


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    return xliff.read(_document(data).data, progress, options)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    document = _document(data)
    written = xliff.write(document.data, changes, options)
    return data if written == document.data else zips.with_members(data, {document.name: written})


def _document(data: bytes) -> File:
    with zips.opened(data) as archive:
        found = [each for each in archive.infolist() if each.filename.lower().endswith(".mqxliff")]
        if len(found) != 1:
            raise FormatError("An MQXLZ file holds one MQXLIFF file. Export it from memoQ again.")
        rules.check_size(content := zips.content(archive, found[0]))
        return File(found[0].filename, content)
