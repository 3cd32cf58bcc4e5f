"""A `trans-unit`, taken apart into its segments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from editor.formats import rules
from editor.formats.inline import Codes
from editor.formats.markup import Element
from editor.formats.protocol import Entry, FormatError
from editor.formats.xliff.drafts import Offer, read_entry
from editor.formats.xliff.v1 import dialects, states

MarkerKey = tuple[str, int]  # a `mid`, and how often it has occurred, as real files repeat them


@dataclass(slots=True, eq=False)
class Segment:
    """`source` and `target` are its markers, or the unit's own elements if it has none."""

    entry: Entry
    mid: str
    source: Element
    target: Element | None
    text: str  # what `target` holds, which is not the entry's target if a proposal stands in
    codes: Codes


@dataclass(slots=True)
class Unit:
    element: Element
    dialect: dialects.Dialect | None
    source: Element  # the `seg-source`, if there is one
    target: Element | None
    segments: list[Segment]


def size(root: Element, element: Element) -> int:
    """How many segments `read_unit` would find."""
    vendor, count = dialects.of(root, element), 0
    for _, source, _ in _parts(element, element.child("seg-source")):
        count += (vendor.codes if vendor else Codes).has_text(source)
    return count


def read_unit(root: Element, element: Element, comments: Mapping[str, list[str]]) -> Unit:
    target, segmented = element.child("target"), element.child("seg-source")
    parts, vendor = _parts(element, segmented), dialects.of(root, element)
    dialect = vendor(element) if vendor else None
    unit = Unit(element, dialect, segmented or parts[0][1], target, [])
    offers = _offers(element, only=parts[0][0] if len(parts) == 1 else None)
    notes = dialect.notes() if dialect else []
    if own := element.children("note"):
        notes = [note.text for note in own] + notes
    shared_note = rules.joined_notes(notes) if notes else ""
    limit = (dialect and dialect.length_limit()) or _length_limit(element)
    for key, source_part, marker in parts:
        codes = (dialect.codes if dialect else Codes)(element)
        if not codes.has_text(source_part):
            continue
        mid, target_part, note = key[0] if key else "", marker if key else target, shared_note
        if comments:
            ids = dict.fromkeys([*_comment_ids(source_part), *_comment_ids(target_part)])
            note = rules.joined_notes([note, *(c for each in ids for c in comments.get(each, ()))])
        status = dialect.status(mid) if dialect else states.status(element, target)
        entry, text = read_entry(
            codes, source_part, target_part, status, offers.get(key, ()), note, limit
        )
        unit.segments.append(Segment(entry, mid, source_part, target_part, text, codes))
    return unit


def _parts(
    unit: Element, segmented: Element | None
) -> list[tuple[MarkerKey | None, Element, Element | None]]:
    """Each source marker with the target's, or else the whole source."""
    source = unit.child("source")
    if source is None:
        raise FormatError("This trans-unit has no <source>. Add one, or remove it.", unit.line)
    if segmented and (sources := markers(segmented)):
        targets = markers(target := unit.child("target"))
        # A translation without markers cannot be divided among segments, so the unit is one.
        if targets.keys() & sources.keys() or target is None or target.blank:
            return [(key, marker, targets.get(key)) for key, marker in sources.items()]
    return [(None, source, None)]


def markers(parent: Element | None) -> dict[MarkerKey, Element]:
    """The segment markers in an element, in order."""
    found: dict[MarkerKey, Element] = {}
    seen: dict[str, int] = {}
    for marker in _walk(parent) if parent else ():
        mid = marker.attributes.get("mid", "")
        seen[mid] = seen.get(mid, -1) + 1
        found[mid, seen[mid]] = marker
    return found


def _walk(parent: Element) -> Iterator[Element]:
    for item in parent.content:
        if isinstance(item, Element):
            if item.name == "mrk" and item.attributes.get("mtype") == "seg":
                yield item
            else:
                yield from _walk(item)


def _comment_ids(parent: Element | None) -> Iterator[str]:
    for marker in parent.descendants("mrk") if parent else ():
        yield marker.value(f"{dialects.Trados.namespace} cid")
        yield from _comment_ids(marker)


def _offers(unit: Element, only: MarkerKey | None) -> dict[MarkerKey | None, list[Offer]]:
    """The MT proposals for each segment. `only` is a unit's sole segment."""
    offers: dict[MarkerKey | None, list[Offer]] = {}
    for proposal in unit.children("alt-trans"):
        target = proposal.child("target")
        if target is None or target.blank or not states.is_mt(proposal):
            continue
        engine, mid = proposal.attributes.get("origin", ""), proposal.attributes.get("mid")
        parts = markers(target)
        for key, marker in parts.items():
            offers.setdefault(key, []).append((marker, engine))
        if (whole := only if mid is None else (mid, 0)) not in parts:
            offers.setdefault(whole, []).append((target, engine))
    return offers


def _length_limit(unit: Element) -> int | None:
    """`maxwidth` counts pixels unless the unit says otherwise."""
    return rules.length_limit(unit.value("maxwidth")) if unit.value("size-unit") == "char" else None
