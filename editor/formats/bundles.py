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
_REGIONAL = re.compile(r"(?<![^\W_])([a-zA-Z]{2,3})(?:-|_(?=[A-Z]{2}))([a-zA-Z]{2})(?![^\W_])")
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
    has_translations = bool(translations)
    unpacked, translations = _all_unpacked(files, skipped), _all_unpacked(translations, skipped)
    if len(unpacked) > MAX_DOCUMENTS:
        raise FormatError(f"One upload can hold {MAX_DOCUMENTS} documents. Split it.")
    if not unpacked or (has_translations and not translations):
        raise FormatError("The archive holds no file of a supported type.")
    if translations and len(unpacked) == 1:
        return [Bundle(unpacked[0], translations)], skipped
    drafts, sources = defaultdict(list), []
    for file in (*unpacked, *translations):
        key, is_mt = _read_name(file.name, pair)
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


def _read_name(name: str, pair: Pair) -> tuple[tuple[str, ...], bool]:
    """What a source's name shares with its MT's, and whether this one is the MT's."""
    source, target = ({*code.lower().split("-"), primary(code)} for code in pair)
    marks = {*source, *target, *_SOURCE_WORDS, *_MT_WORDS}

    def without_region(code: re.Match[str]) -> str:
        return code[1] if code[1].lower() in marks and code[2].lower() not in marks else code[0]

    words = _WORD.findall(_REGIONAL.sub(without_region, name).lower())
    # "source" says more than a language does, and the last language most, as in `a.en-de.en.txt`.
    sides = [word for word in words if word in source ^ target]
    sides += [word for word in words if word in marks - source - target]
    is_mt = bool(sides) and sides[-1] not in source | _SOURCE_WORDS
    key = tuple(word for word in words if word not in marks)
    return key, is_mt and formats.extension(name) in formats.ONE_LANGUAGE


def _all_unpacked(files: Iterable[File], skipped: list[str]) -> list[File]:
    found, size = [], 0
    for each in (each for file in files for each in _unpacked(file, skipped)):
        zips.check_unpacked(size := size + len(each.data))
        found.append(each)
    return found


def _unpacked(file: File, skipped: list[str]) -> Iterator[File]:
    if formats.extension(file.name) != ".zip":
        yield file
        return
    with zips.opened(file.data) as archive:
        for member in sorted(archive.infolist(), key=lambda each: each.filename):
            path = PurePosixPath(zips.name_of(member))
            if member.is_dir() or "__MACOSX" in path.parts or path.name.startswith((".", "~$")):
                continue
            if formats.extension(path.name) in formats.EXTENSIONS:
                yield File(str(path)[-_LONGEST_NAME:], zips.content(archive, member))
            else:
                skipped.append(path.name)
