"""A `trans-unit`, taken apart into its segments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from editor.formats import rules, tags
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


def read_unit(root: Element, element: Element, comments: Mapping[str, list[str]]) -> Unit:
    source = element.child("source")
    if source is None:
        raise FormatError("This trans-unit has no <source>. Add one, or remove it.", element.line)
    target, segmented = element.child("target"), element.child("seg-source")
    dialect = dialects.of(root, element)
    unit = Unit(element, dialect, segmented or source, target, [])

    sources, targets = markers(segmented), markers(target)
    pairs: dict[MarkerKey | None, tuple[Element, Element | None]]
    if sources and (targets.keys() & sources.keys() or target is None or target.blank):
        pairs = {key: (marker, targets.get(key)) for key, marker in sources.items()}
    else:
        # A translation without markers cannot be divided among segments, so the unit is one.
        pairs = {None: (source, target)}
    offers = _offers(element, only=next(iter(pairs)) if len(pairs) == 1 else None)
    notes = [note.text for note in element.children("note")] + (dialect.notes() if dialect else [])
    note = rules.joined_notes(notes) if notes else ""
    limit = (dialect and dialect.length_limit()) or _length_limit(element)
    for key, (source_part, target_part) in pairs.items():
        mid, codes = key[0] if key else "", dialect.codes() if dialect else Codes(element)
        status = dialect.status(mid) if dialect else states.status(element, target)
        entry, text = read_entry(codes.read, source_part, target_part, status, offers.get(key, ()))
        if tags.plain(entry.source).strip():
            if limit or note or codes.numbered:
                entry = entry._replace(max_length=limit, tags=codes.markup(), note=note)
            if comments:
                ids = dict.fromkeys([*_comment_ids(source_part), *_comment_ids(target_part)])
                remarks = (remark for each in ids for remark in comments.get(each, ()))
                entry = entry._replace(note=rules.joined_notes([note, *remarks]))
            unit.segments.append(Segment(entry, mid, source_part, target_part, text, codes))
    return unit


def markers(parent: Element | None) -> dict[MarkerKey, Element]:
    """The segment markers in an element, in order."""
    found: dict[MarkerKey, Element] = {}
    if parent is not None and any(isinstance(item, Element) for item in parent.content):
        seen: Counter[str] = Counter()
        for marker in _walk(parent):
            mid = marker.attributes.get("mid", "")
            found[mid, seen[mid]] = marker
            seen[mid] += 1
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
    offers: dict[MarkerKey | None, list[Offer]] = defaultdict(list)
    for proposal in filter(states.is_mt, unit.children("alt-trans")):
        target = proposal.child("target")
        if target is None or target.blank:
            continue
        engine, mid = proposal.attributes.get("origin", ""), proposal.attributes.get("mid")
        parts = markers(target)
        for key, marker in parts.items():
            offers[key].append((marker, engine))
        if (whole := only if mid is None else (mid, 0)) not in parts:
            offers[whole].append((target, engine))
    return offers


def _length_limit(unit: Element) -> int | None:
    """`maxwidth` counts pixels unless the unit says otherwise."""
    return rules.length_limit(unit.value("maxwidth")) if unit.value("size-unit") == "char" else None
