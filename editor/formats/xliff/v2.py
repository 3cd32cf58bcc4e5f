"""XLIFF 2.x: a unit's segments, and the splices that change them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from editor.formats import rules
from editor.formats.inline import Codes, movable
from editor.formats.markup import Document, Element, Splice
from editor.formats.protocol import SCORE_NOTE, Change, Entry, FileState, FormatError
from editor.formats.xliff.drafts import Offer, Status, read_entry, score_note

_MATCHES = "urn:oasis:names:tc:xliff:matches:2.0"
_SIZE_LIMIT = "urn:oasis:names:tc:xliff:sizerestriction:2.0 sizeRestriction"
_EDITED = "emendo:edited"
_READ: dict[str, FileState] = {
    "translated": "confirmed",
    "reviewed": "reviewed",
    "final": "reviewed",
}
_WRITTEN: dict[FileState, tuple[str, str | None]] = {
    "empty": ("initial", None),
    "untouched": ("initial", None),
    "auto-approved": ("initial", "emendo:auto-approved"),
    "editing": ("initial", _EDITED),
    "confirmed": ("translated", None),
    "reviewed": ("reviewed", None),
}


@dataclass(slots=True)
class Segment:
    entry: Entry
    element: Element
    source: Element
    target: Element | None
    text: str
    codes: Codes


@dataclass(slots=True)
class Unit:
    element: Element
    segments: list[Segment]


def size(unit: Element) -> int:
    """How many segments `read_unit` would find."""
    return sum(map(Codes.has_text, map(_source, unit.children("segment"))))


def read_unit(unit: Element) -> Unit:
    elements, segments = unit.children("segment"), []
    note = rules.joined_notes(note.text for note in notes) if (notes := _notes(unit)) else ""
    stated = unit.value(_SIZE_LIMIT) if len(elements) == 1 else ""
    limit = rules.length_limit(stated.split(",")[-1]) if stated else None
    own = offers = _offers(unit)
    for element in elements:
        if not Codes.has_text(source := _source(element)):
            continue
        if offers and len(elements) > 1:
            ids = {e.attributes.get("id") for e in (element, *source.children("mrk"))}
            own = [(ref, offer) for ref, offer in offers if ref in ids]
        codes, target, state = Codes(unit), element.child("target"), element.value("state")
        unconfirmed: FileState = "editing" if element.value("subState") == _EDITED else "untouched"
        status = Status(_READ.get(state, unconfirmed), not_started=state == "initial")
        entry, text = read_entry(codes, source, target, status, [o for _, o in own], note, limit)
        segments.append(Segment(entry, element, source, target, text, codes))
    return Unit(unit, segments)


def _source(segment: Element) -> Element:
    if (source := segment.child("source")) is None:
        raise FormatError("This segment has no <source>. Add one, or remove it.", segment.line)
    return source


def splices(document: Document, unit: Unit, changes: Mapping[int, Change]) -> Iterator[Splice]:
    """`changes` are keyed by place in the unit."""
    for at, change in changes.items():
        segment = unit.segments[at]
        state = change.state if change.target.strip() else "empty"
        if state != segment.entry.state:
            written, detail = _WRITTEN[state]
            yield segment.element.with_attributes({"state": written, "subState": detail})
        if change.target != segment.text and (change.target or segment.entry.target):
            yield _target(unit, segment, segment.codes.write(change.target, document))
    yield from _scores(unit, changes)


def naming_the_target(root: Element, language: str) -> list[Splice]:
    """A file that has targets must name their language."""
    named = "trgLang" in root.attributes or not language
    return [] if named else [root.with_attributes({"trgLang": language})]


def _target(unit: Unit, segment: Segment, content: str) -> Splice:
    if segment.target:
        return segment.target.with_content(content)
    name = segment.source.sibling_name("target")
    space = ' xml:space="preserve"' * ('xml:space="preserve"' in segment.source.start_tag)
    start = movable(f"<{name}{space}>", segment.source, unit.element)
    return segment.source.followed_by(f"{start}{content}</{name}>")


def _notes(unit: Element) -> list[Element]:
    return [note for notes in unit.children("notes") for note in notes.children("note")]


def _offers(unit: Element) -> list[tuple[str, Offer]]:
    """The MT proposals, each with the id of what it translates."""
    return [
        (
            match.attributes.get("ref", "").lstrip("#").rpartition("/")[2],
            (target, match.attributes.get("origin", "")),
        )
        for matches in unit.children("matches", _MATCHES)
        for match in matches.children("match")
        if match.value("type") == "mt"
        for target in match.children("target", unit.namespace)
        if not target.blank
    ]


def _scores(unit: Unit, changes: Mapping[int, Change]) -> Iterator[Splice]:
    """Notes belong to a unit, and come before its original data and its segments."""
    if not (scores := score_note(changes, len(unit.segments))):
        return
    name, notes = unit.element.sibling_name, _notes(unit.element)
    note = f'<{name("note")} category="emendo">{scores}</{name("note")}>'
    if notes:
        yield from (old.removed() for old in notes if old.text.startswith(SCORE_NOTE))
        yield notes[-1].followed_by(note)
    else:
        first = next(
            item
            for item in unit.element.content
            if isinstance(item, Element) and item.namespace == unit.element.namespace
        )
        yield Splice(
            first.start, first.start, f"<{name('notes')}>{note}</{name('notes')}>{first.indent}"
        )
