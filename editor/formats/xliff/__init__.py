"""XLIFF 1.x, with its vendors' dialects, and XLIFF 2.x. The file's content says which."""

from collections.abc import Iterable, Iterator, Mapping

from editor.formats import markup, rules
from editor.formats.changes import by_unit
from editor.formats.markup import Document, Element, Splice
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress
from editor.formats.xliff import v2
from editor.formats.xliff.v1 import export, units

name = "XLIFF"
extensions: tuple[str, ...] = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")

Path = tuple[Element, ...]  # from the root to a unit


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    file, languages = _File(markup.load(data), progress), {"source": "", "target": ""}

    def entries() -> Iterator[Entry]:
        part = None
        for path in file.paths():
            for segment in file.unit(path).segments:
                if path[1] is not part:
                    _note_languages(file.root, part := path[1], languages)
                yield segment.entry

    return Contents(rules.collect(entries()), languages["source"], languages["target"])


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    document = markup.load(data)
    file = _File(document, lambda share: None)

    def splices() -> Iterator[Iterable[Splice]]:
        naming = v2.naming_the_target(file.root, options.target_language)
        for path, own in by_unit(file.paths(), file.size, changes):
            if isinstance(unit := file.unit(path), units.Unit):
                yield export.splices(document, unit, own)
            elif found := list(v2.splices(document, unit, own)):
                yield naming + found
                naming = []

    return document.spliced(splices())


class _File:
    def __init__(self, document: Document, progress: Progress) -> None:
        self._paths = markup.stream(document, "trans-unit", "unit", "cmt-def", progress=progress)
        self.root = root = next(self._paths)[0]
        if root.name != "xliff":
            raise FormatError(f"The file is not XLIFF: it starts with <{root.name}>.", root.line)
        self._second = root.value("version").startswith("2") or ":document:2" in root.namespace
        self._comments: dict[str, list[str]] = {}  # Trados keeps them at the head of the file

    def paths(self) -> Iterator[Path]:
        """To the units that are to be translated."""
        wanted = "unit" if self._second else "trans-unit"
        for path in self._paths:
            if (element := path[-1]).name == wanted and _is_translatable(path):
                yield path
            elif element.name == "cmt-def":
                remarks = element.descendants("Comment")
                self._comments[element.value("id")] = [remark.text for remark in remarks]

    def size(self, path: Path) -> int:
        return v2.size(path[-1]) if self._second else units.size(self.root, path[-1])

    def unit(self, path: Path) -> units.Unit | v2.Unit:
        if self._second:
            return v2.read_unit(path[-1])
        return units.read_unit(self.root, path[-1], self._comments)


def _is_translatable(path: Path) -> bool:
    translatable = True
    for element in path:
        if "translate" in element.attributes:
            translatable = element.value("translate") != "no"
    return translatable


def _note_languages(root: Element, file: Element, languages: dict[str, str]) -> None:
    for (side, known), in_root in zip(languages.items(), ("srcLang", "trgLang"), strict=True):
        code = (file.attributes.get(f"{side}-language") or root.attributes.get(in_root, "")).strip()
        if not known:
            languages[side] = code
        elif code and code.lower().replace("_", "-") != known.lower().replace("_", "-"):
            raise FormatError(
                f"The file mixes language pairs: this part's {side} language is {code}, but an "
                f"earlier part's is {known}. Export one file for each language pair.",
                file.line,
            )
