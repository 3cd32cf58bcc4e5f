"""TMX: a translation memory. It can be read and edited as a document too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from editor.formats import markup, rules, tags, variants
from editor.formats.changes import by_unit
from editor.formats.inline import Codes
from editor.formats.markup import Document, Element, Splice, escaped, with_attribute
from editor.formats.protocol import (
    Change,
    Contents,
    Entry,
    FileState,
    FormatError,
    Options,
    Progress,
)

name = "TMX"
extensions: tuple[str, ...] = (".tmx",)

# TMX has no states, so the name of a translation's last editor stands in. "MT!" is the custom.
_USERS: dict[FileState, str] = {
    "untouched": "MT!",
    "auto-approved": "MT!",
    "editing": "Emendo (unconfirmed)",
}
_STATES: dict[str, FileState] = {"mt!": "untouched", "emendo (unconfirmed)": "editing"}


class _Unit(NamedTuple):
    element: Element
    source: Element  # its `tuv`
    target: Element | None


@dataclass
class _Languages:
    """Those asked for or, failing that, the header's and the first other one."""

    source: str
    target: str


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    languages = _Languages(*options.languages)
    units = _units(markup.load(data), languages, progress)
    entries = rules.collect(_entry(unit, Codes(unit.element)) for unit in units)
    return Contents(entries, languages.source, languages.target)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    document = markup.load(data)
    languages = _Languages(*options.languages)
    changed = by_unit(_units(document, languages, lambda share: None), lambda unit: 1, changes)
    return document.spliced(
        _splices(document, unit, own[0], languages.target) for unit, own in changed
    )


def _splices(document: Document, unit: _Unit, change: Change, language: str) -> Iterator[Splice]:
    entry = _entry(unit, codes := Codes(unit.element))
    content, user = codes.write(change.target, document), _USERS.get(change.state)
    if unit.target and (seg := unit.target.child("seg")):
        if change.target.strip() and user != _USERS.get(_state(unit)):
            yield unit.target.with_attributes({"changeid": user or "Emendo"})
        if change.target != entry.target:
            yield seg.with_content(content)
    elif change.target:
        key = "lang" if "lang" in unit.source.attributes else "xml:lang"
        start = with_attribute(with_attribute("<tuv>", key, language), "changeid", user)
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
        if not languages.target:
            others = (code for code in codes if not variants.same_code(code, languages.source))
            languages.target = next(others, "")
        source, target = variants.sides(every, languages.source, languages.target)
        found = found or bool(source and target)
        if source and (seg := source.child("seg")) and Codes.has_text(seg):
            yield _Unit(element, source, target)
    if met and not found and len(met) > 1:
        raise FormatError(
            f"No unit has both {languages.source} and {languages.target}. "
            f"The file's languages are {', '.join(sorted(met)[:20])}."
        )


def _entry(unit: _Unit, codes: Codes) -> Entry:
    element, source, target = unit
    source_text = codes.read(source.child("seg"))
    text = codes.read(target.child("seg")) if target else ""
    text, state = (text, _state(unit)) if text.strip() else ("", "empty")
    notes = element.children("note")
    return Entry(
        source_text,
        text,
        state,
        source.line,
        draft=text if state == "untouched" else "",
        tags=codes.markup(),
        note=rules.joined_notes(note.text for note in notes) if notes else "",
    )


def _state(unit: _Unit) -> FileState:
    """Of whatever text the target holds."""
    for element in filter(None, (unit.target, unit.element)):
        if user := element.value("changeid") or element.value("creationid"):
            return _STATES.get(user, "confirmed")
    return "confirmed"
