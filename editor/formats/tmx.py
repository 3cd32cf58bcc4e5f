"""TMX: a translation memory. It can be read and edited as a document too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from editor.formats import markup, rules, tags, variants
from editor.formats.inline import Codes
from editor.formats.markup import Document, Element, Splice, escaped, with_attribute
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress

name = "TMX"
extensions: tuple[str, ...] = (".tmx",)

# TMX has no states. By custom this user name marks a translation as a machine's.
_MACHINE = "MT!"


class _Unit(NamedTuple):
    entry: Entry
    source: Element  # its `tuv`
    target: Element | None
    codes: Codes


@dataclass
class _Languages:
    """Those asked for or, failing that, the header's and the first other one."""

    source: str
    target: str


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    languages = _Languages(options.source_language, options.target_language)
    units = _units(markup.load(data), languages, progress)
    return Contents(rules.collect(unit.entry for unit in units), languages.source, languages.target)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    document = markup.load(data)
    languages = _Languages(options.source_language, options.target_language)
    splices: list[Splice] = []
    for at, unit in enumerate(_units(document, languages, lambda share: None)):
        if at in changes:
            splices += _splices(document, unit, changes[at], languages.target)
    return document.spliced(splices) if splices else data


def _splices(document: Document, unit: _Unit, change: Change, language: str) -> Iterator[Splice]:
    by_machine = change.state in ("untouched", "auto-approved")
    content = unit.codes.write(change.target, document)
    if unit.target and (seg := unit.target.child("seg")):
        if change.target.strip() and by_machine != bool(unit.entry.draft):
            yield unit.target.with_attributes({"changeid": _MACHINE if by_machine else "Emendo"})
        if change.target != unit.entry.target:
            yield seg.with_content(content)
    elif change.target:
        key = "lang" if "lang" in unit.source.attributes else "xml:lang"
        start = with_attribute("<tuv>", key, language)
        start = with_attribute(start, "changeid", _MACHINE if by_machine else None)
        yield unit.source.followed_by(f"{start}<seg>{content}</seg></tuv>")


def build(pairs: Iterable[tuple[str, str]], source: str, target: str) -> Iterator[str]:
    """A new file. Inline tags are written as empty codes, which keep their places."""
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        '<header creationtool="Emendo" '
        'creationtoolversion="1" segtype="sentence" o-tmf="Emendo" adminlang="en" '
        f'srclang="{source}" datatype="plaintext"/>\n<body>\n'
    )
    for texts in pairs:
        sides = zip((source, target), map(_seg, texts), strict=True)
        yield f"<tu>{''.join(_TUV.format(*side) for side in sides)}</tu>\n"
    yield "</body>\n</tmx>\n"


_TUV = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'


def _seg(text: str) -> str:
    def code(label: str) -> str:
        if label.startswith("/"):
            return f'<ept i="{label[1:]}"/>'
        return (
            f'<ph x="{label[:-1]}"/>' if label.endswith("/") else f'<bpt i="{label}" x="{label}"/>'
        )

    return tags.TAG.sub(lambda tag: code(tag[1]), escaped(rules.writable(text)))


def _units(document: Document, languages: _Languages, progress: Progress) -> Iterator[_Unit]:
    paths = markup.stream(document, "header", "tu", progress=progress)
    if (root := next(paths)[0]).name != "tmx":
        raise FormatError(f"The file is not TMX: it starts with <{root.name}>.", root.line)
    met: set[str] = set()
    found = False
    for *_, element in paths:
        if element.name == "header":
            named = element.attributes.get("srclang", "")
            languages.source = languages.source or named * (named != "*all*")
            continue
        every = [tuv for tuv in element.children("tuv") if tuv.child("seg")]
        met.update(codes := list(map(variants.language_of, every)))
        languages.source = languages.source or next(iter(codes), "")
        others = (code for code in codes if not variants.same_code(code, languages.source))
        languages.target = languages.target or next(others, "")
        source, target = variants.sides(every, languages.source, languages.target)
        found = found or bool(source and target)
        if source and (unit := _unit(element, source, target)):
            yield unit
    if met and not found and len(met) > 1:
        raise FormatError(
            f"No unit has both {languages.source} and {languages.target}. "
            f"The file's languages are {', '.join(sorted(met)[:20])}."
        )


def _unit(element: Element, source: Element, target: Element | None) -> _Unit | None:
    codes, seg = Codes(element), target.child("seg") if target else None
    source_text, text = codes.read(source.child("seg")), codes.read(seg)
    if not tags.plain(source_text).strip():
        return None
    entry = Entry(source_text, "", "empty", source.line, tags=codes.markup())
    if target and text.strip():
        users = (
            each.value(key) for each in (target, element) for key in ("changeid", "creationid")
        )
        if next(filter(None, users), "") == _MACHINE.lower():
            entry = entry._replace(target=text, state="untouched", draft=text)
        else:
            entry = entry._replace(target=text, state="confirmed")
    note = rules.joined_notes(note.text for note in element.children("note"))
    return _Unit(entry._replace(note=note), source, target, codes)
