"""Each `trans-unit` of a file, taken apart into its segments."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from editor.formats import markup, rules, tags
from editor.formats.markup import Element
from editor.formats.protocol import Entry, FormatError, Progress
from editor.formats.xliff import dialects, states
from editor.formats.xliff.inline import Codes

MarkerKey = tuple[str, int]  # a `mid`, and how often it has occurred, as real files repeat them


@dataclass(slots=True, eq=False)
class Segment:
    """`source` and `target` are its markers, or the unit's own elements if it has none."""

    entry: Entry
    source: Element
    target: Element | None
    text: str  # what `target` holds, which is not the entry's target if a proposal stands in
    codes: Codes


@dataclass(slots=True)
class Unit:
    file: Element
    element: Element
    source: Element  # the `seg-source`, if there is one
    target: Element | None
    segments: list[Segment]


def read_units(document: markup.Document, progress: Progress) -> Iterator[Unit]:
    """The units that have text to translate."""
    paths = markup.stream(document, "trans-unit", progress)
    dialects.check_root(next(paths)[0])
    for path in paths:
        dialects.check_unit(path[-1])
        if _is_translatable(path) and (unit := _unit(path[1], path[-1])).segments:
            yield unit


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


def is_blank(element: Element | None) -> bool:
    return element is None or all(
        isinstance(item, str) and item.isspace() for item in element.content
    )


def _walk(parent: Element) -> Iterator[Element]:
    for item in parent.content:
        if isinstance(item, Element):
            if item.name == "mrk" and item.attributes.get("mtype") == "seg":
                yield item
            else:
                yield from _walk(item)


def _is_translatable(path: tuple[Element, ...]) -> bool:
    for element in reversed(path):
        if "translate" in element.attributes:
            return states.attribute(element, "translate") != "no"
    return True


def _unit(file: Element, element: Element) -> Unit:
    source = element.child("source")
    if source is None:
        raise FormatError("This trans-unit has no <source>. Add one, or remove it.", element.line)
    target, segmented = element.child("target"), element.child("seg-source")
    unit = Unit(file, element, segmented or source, target, [])
    proposals = list(filter(states.is_mt, element.children("alt-trans")))

    sources, targets = markers(segmented), markers(target)
    pairs: dict[MarkerKey | None, tuple[Element, Element | None]]
    if sources and (targets.keys() & sources.keys() or is_blank(target)):
        pairs = {key: (marker, targets.get(key)) for key, marker in sources.items()}
    else:
        # A translation without markers cannot be divided among segments, so the unit is one.
        pairs = {None: (source, target)}
    offers = _offers(proposals, only=next(iter(pairs)) if len(pairs) == 1 else None)
    for key, (source_part, target_part) in pairs.items():
        segment = _segment(unit, source_part, target_part, offers.get(key))
        if tags.plain(segment.entry.source).strip():
            unit.segments.append(segment)
    return unit


def _offers(
    proposals: list[Element], only: MarkerKey | None
) -> dict[MarkerKey | None, tuple[Element, str]]:
    """The first MT proposal for each segment, and its engine. `only` is a unit's sole segment."""
    offers: dict[MarkerKey | None, tuple[Element, str]] = {}
    for proposal in proposals:
        target = proposal.child("target")
        if target is None or is_blank(target):
            continue
        engine = proposal.attributes.get("origin", "")
        mid = proposal.attributes.get("mid")
        for key, marker in markers(target).items():
            offers.setdefault(key, (marker, engine))
        offers.setdefault(only if mid is None else (mid, 0), (target, engine))
    return offers


def _segment(
    unit: Unit, source: Element, target: Element | None, offer: tuple[Element, str] | None
) -> Segment:
    codes = Codes(unit.element)
    source_text, text = codes.read(source), codes.read(target)
    state = states.of_text(unit.element, unit.target)
    # Many tools fill a new target with a copy of the source.
    is_copy = text == source_text and states.attribute(unit.target, "state") in states.NOT_STARTED
    proposal, engine = offer or (None, "")

    if not text.strip() or (is_copy and state == "untouched"):
        shown = draft = codes.read(proposal)
        state = "untouched" if draft else "empty"
    else:
        # The target's own spelling of a tag is the one to write back, so it is read last.
        shown, draft = text, codes.read(proposal)
        if proposal:
            codes.read(target)
        if state == "untouched" and draft != text:
            draft, engine = "" if states.is_from_memory(unit.target) else text, ""
    entry = Entry(
        source_text,
        shown,
        state,
        source.line,
        draft,
        engine,
        max_length=_length_limit(unit.element),
        tags=codes.markup(),
    )
    return Segment(entry, source, target, text, codes)


def _length_limit(unit: Element) -> int | None:
    """`maxwidth` counts pixels unless the unit says otherwise."""
    if states.attribute(unit, "size-unit") != "char":
        return None
    return rules.length_limit(states.attribute(unit, "maxwidth"))
