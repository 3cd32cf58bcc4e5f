"""XLIFF 1.x, with its vendors' dialects, and XLIFF 2.x. The file's content says which."""

from collections.abc import Iterator, Mapping

from editor.formats import markup, rules
from editor.formats.markup import Document, Element, Splice
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress
from editor.formats.xliff import v2
from editor.formats.xliff.v1 import export, units

name = "XLIFF"
extensions: tuple[str, ...] = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    languages = {"source": "", "target": ""}

    def entries() -> Iterator[Entry]:
        for path, unit in _units(markup.load(data), progress):
            _note_languages(path, languages)
            yield from (segment.entry for segment in unit.segments)

    return Contents(rules.collect(entries()), languages["source"], languages["target"])


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    document, position = markup.load(data), 0
    splices: list[Splice] = []
    for path, unit in _units(document, lambda share: None):
        places = range(position, position := position + len(unit.segments))
        if not (changed := {at - places.start: changes[at] for at in places if at in changes}):
            continue
        if isinstance(unit, units.Unit):
            splices += export.splices(document, unit, changed)
        elif (found := list(v2.splices(document, unit, changed))) and not splices:
            splices += [*v2.naming_the_target(path[0], options.target_language), *found]
        else:
            splices += found
    return document.spliced(splices) if splices else data


def _units(
    document: Document, progress: Progress
) -> Iterator[tuple[tuple[Element, ...], units.Unit | v2.Unit]]:
    """Those that have text to translate, each with the path to it."""
    paths = markup.stream(document, "trans-unit", "unit", "cmt-def", progress=progress)
    (root,) = next(paths)
    if root.name != "xliff":
        raise FormatError(f"The file is not XLIFF: it starts with <{root.name}>.", root.line)
    second = root.value("version").startswith("2") or ":document:2" in root.namespace
    comments: dict[str, list[str]] = {}  # Trados keeps them at the head of the file
    for path in paths:
        if path[-1].name == "cmt-def":
            comments[path[-1].value("id")] = [c.text for c in path[-1].descendants("Comment")]
        elif path[-1].name == ("unit" if second else "trans-unit") and _is_translatable(path):
            unit = v2.read_unit(path[-1]) if second else units.read_unit(root, path[-1], comments)
            if unit.segments:
                yield path, unit


def _is_translatable(path: tuple[Element, ...]) -> bool:
    for element in reversed(path):
        if "translate" in element.attributes:
            return element.value("translate") != "no"
    return True


def _note_languages(path: tuple[Element, ...], languages: dict[str, str]) -> None:
    root, file = path[:2]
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
