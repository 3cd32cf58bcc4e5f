"""XLIFF 1.2, and the 1.1 and namespace-free files that share its shape."""

from collections.abc import Iterator, Mapping

from editor.formats import markup, rules
from editor.formats.protocol import Change, Contents, Entry, FormatError, Progress
from editor.formats.xliff import export
from editor.formats.xliff.units import Unit, read_units

name = "XLIFF 1.2"
extensions: tuple[str, ...] = (".xlf", ".xliff")


def read(data: bytes, progress: Progress) -> Contents:
    languages = {"source": "", "target": ""}

    def entries() -> Iterator[Entry]:
        for unit in read_units(markup.load(data), progress):
            _note_languages(unit, languages)
            yield from (segment.entry for segment in unit.segments)

    return Contents(rules.collect(entries()), languages["source"], languages["target"])


def write(data: bytes, changes: Mapping[int, Change]) -> bytes:
    document = markup.load(data)
    splices: list[markup.Splice] = []
    position = 0
    for unit in read_units(document, lambda share: None):
        changed = {
            segment: changes[each]
            for each, segment in enumerate(unit.segments, position)
            if each in changes
        }
        position += len(unit.segments)
        if changed:
            splices += export.splices(document, unit, changed)
    return document.spliced(splices) if splices else data


def _note_languages(unit: Unit, languages: dict[str, str]) -> None:
    for side, known in languages.items():
        code = unit.file.attributes.get(f"{side}-language", "").strip()
        if not known:
            languages[side] = code
        elif code and code.lower().replace("_", "-") != known.lower().replace("_", "-"):
            raise FormatError(
                f"The file mixes language pairs: this part's {side} language is {code}, but an "
                f"earlier part's is {known}. Export one file for each language pair.",
                unit.file.line,
            )
