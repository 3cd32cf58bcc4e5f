"""An upload of several files or zips, sorted into documents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from editor import formats
from editor.formats import zips
from editor.formats.protocol import File, FormatError
from editor.languages import Pair, primary

MAX_DOCUMENTS = 500
_LONGEST_NAME = 255
_WORD = re.compile(r"[^\W_]+")
_SOURCE_WORDS, _MT_WORDS = {"src", "source", "original"}, {"mt", "tgt", "trg", "target"}


class Bundle(NamedTuple):
    file: File
    translations: Sequence[File] = ()


def sort(
    files: Iterable[File], translations: Sequence[File], pair: Pair
) -> tuple[list[Bundle], list[str]]:
    """The documents, and the names of what a zip held that is no document.

    Text and subtitles are paired with the files given as `translations`, or among themselves by
    their names, as `talk.en.srt` with `talk.de.srt`.
    """
    skipped: list[str] = []
    unpacked = [each for file in files for each in _unpacked(file, skipped)]
    if len(unpacked) > MAX_DOCUMENTS:
        raise FormatError(f"One upload can hold {MAX_DOCUMENTS} documents. Split it.")
    if not unpacked:
        raise FormatError("The archive holds no file of a supported type.")
    if translations and len(unpacked) == 1:
        return [Bundle(unpacked[0], translations)], skipped
    source_words = {*_SOURCE_WORDS, *pair.source.lower().split("-"), primary(pair.source)}
    mt_words = {*_MT_WORDS, *pair.target.lower().split("-"), primary(pair.target)} - source_words
    drafts, sources = defaultdict(list), []
    for file in (*unpacked, *translations):
        words = _WORD.findall(file.name.lower())
        key = tuple(word for word in words if word not in source_words | mt_words)
        is_mt = formats.extension(file.name) in formats.ONE_LANGUAGE and not mt_words.isdisjoint(
            words
        )
        if is_mt or any(file is given for given in translations):
            drafts[key].append(file)
        else:
            sources.append((key, file))
    bundles = [Bundle(file, drafts.pop(key, [])) for key, file in sources]
    for file in (file for left in drafts.values() for file in left):
        if any(file is given for given in translations):
            raise FormatError(f"No source file has a name like {file.name}. Upload the two alone.")
        bundles.append(Bundle(file))
    return bundles, skipped


def _unpacked(file: File, skipped: list[str]) -> Iterator[File]:
    if formats.extension(file.name) != ".zip":
        yield file
        return
    with zips.opened(file.data) as archive:
        for member in sorted(archive.infolist(), key=lambda each: each.filename):
            path = PurePosixPath(member.filename.replace("\\", "/"))
            if member.is_dir() or "__MACOSX" in path.parts or path.name.startswith((".", "~$")):
                continue
            if formats.extension(path.name) in formats.EXTENSIONS:
                yield File(str(path)[-_LONGEST_NAME:], archive.read(member))
            else:
                skipped.append(path.name)
