"""The splices that put a unit's changed segments, and their state, into its target."""

from collections.abc import Iterator, Mapping

from editor.formats.inline import movable
from editor.formats.markup import Document, Element, Splice, with_attribute
from editor.formats.protocol import SCORE_NOTE, Change, FileState
from editor.formats.xliff.drafts import score_note
from editor.formats.xliff.v1 import states
from editor.formats.xliff.v1.units import Segment, Unit, markers


def splices(document: Document, unit: Unit, changes: Mapping[int, Change]) -> Iterator[Splice]:
    """`changes` are keyed by place in the unit."""
    yield from _translations(
        document, unit, {unit.segments[at]: new for at, new in changes.items()}
    )
    yield from _scores(unit, changes)


def _translations(
    document: Document, unit: Unit, changes: Mapping[Segment, Change]
) -> Iterator[Splice]:
    contents = {
        segment: segment.codes.write(change.target, document)
        for segment, change in changes.items()
        if change.target != segment.text and (change.target or segment.entry.target)
    }
    state = _state(unit, changes)
    if unit.dialect:
        now = ((s, new.state if new.target.strip() else "empty") for s, new in changes.items())
        outcomes = {
            s.mid: (new, s in contents) for s, new in now if s in contents or new != s.entry.state
        }
        if outcomes:
            yield from unit.dialect.splices(outcomes, state)
    if not contents and state == _state(unit, {}):
        return
    if not unit.dialect and "approved" in unit.element.attributes:
        yield unit.element.with_attributes({"approved": "yes" if state == "reviewed" else "no"})
    target = unit.target
    if target is None:
        yield _new_target(unit, contents, state)
    elif contents:
        yield from _changed_target(unit, target, contents, state)
    else:
        yield Splice(target.start, target.content_start, _with_state(target.start_tag, unit, state))


def _new_target(unit: Unit, contents: Mapping[Segment, str], state: FileState) -> Splice:
    source = unit.source
    name = source.sibling_name("target")
    start = movable(_with_state(f"<{name}>", unit, state), source, unit.element)
    return source.followed_by(f"{start}{_new_content(unit, contents)}</{name}>")


def _scores(unit: Unit, changes: Mapping[int, Change]) -> Iterator[Splice]:
    if scores := score_note(changes, len(unit.segments)):
        name, last = unit.source.sibling_name("note"), unit.target or unit.source
        old = (note for note in unit.element.children("note") if note.text.startswith(SCORE_NOTE))
        yield last.followed_by(f'<{name} from="emendo">{scores}</{name}>')
        yield from (note.removed() for note in old)


def _changed_target(
    unit: Unit, target: Element, contents: Mapping[Segment, str], state: FileState
) -> Iterator[Splice]:
    start, end = target.enclosure()
    # A qualifier says where the old text came from.
    start = _with_state(with_attribute(start, "state-qualifier", None), unit, state)
    if unit.segments[0].target is target or target.blank:
        yield Splice(target.start, target.end, start + _new_content(unit, contents) + end)
    else:
        yield Splice(target.start, target.content_start, start)
        yield from _fill_markers(unit, contents)


def _state(unit: Unit, changes: Mapping[Segment, Change]) -> FileState:
    """A target has one state, so it takes that of its least advanced segment."""
    found: set[FileState] = set()
    for segment in unit.segments:
        now = changes.get(segment) or Change(segment.text, segment.entry.state)
        found.add(now.state if now.target.strip() else "empty")
    if len(found) == 1:
        return found.pop()
    if "empty" in found:
        return "editing"  # other tools discard the text of a target that "needs translation"
    return min(found, key=states.PROGRESSION.index)


def _with_state(start_tag: str, unit: Unit, state: FileState) -> str:
    """Set the state, unless the file's own word for it (`final`, or none at all) still holds."""
    if unit.dialect and not states.attribute(unit.target, "state"):
        return start_tag
    said = states.status(unit.element, unit.target)
    if states.attribute(unit.target, "state-qualifier") == states.AUTO_APPROVED:
        start_tag = with_attribute(start_tag, "state-qualifier", None)
    elif (
        said.state == ("untouched" if state == "editing" else state)
        and not said.not_started
        and any(segment.text.strip() for segment in unit.segments)
    ):
        return start_tag
    start_tag = with_attribute(start_tag, "state", states.WRITTEN[state])
    if state == "auto-approved":
        return with_attribute(start_tag, "state-qualifier", states.AUTO_APPROVED)
    return start_tag


def _new_content(unit: Unit, contents: Mapping[Segment, str]) -> str:
    """A whole target. It takes its markers, and what lies around them, from the source."""
    if unit.segments[0].source.name != "mrk":
        return contents.get(unit.segments[0], "")
    source = unit.source
    filled = dict.fromkeys((segment.source for segment in unit.segments), "")
    filled |= {segment.source: content for segment, content in contents.items()}
    parts, position = [], source.content_start
    for marker, content in filled.items():
        start, end = marker.enclosure()
        parts += [source.data[position : marker.start].decode(), start, content, end]
        position = marker.end
    return "".join(parts) + source.data[position : source.content_end].decode()


def _fill_markers(unit: Unit, contents: Mapping[Segment, str]) -> Iterator[Splice]:
    """Change the markers of a target, adding those it lacks beside their neighbours."""
    by_source = {segment.source: content for segment, content in contents.items()}
    targets = markers(unit.target)
    first, previous = next(iter(targets.values())), None
    for key, source in markers(unit.source).items():
        target = targets.get(key)
        if source in by_source:
            start, end = (target or source).enclosure()
            markup = by_source[source] + end
            if target:
                yield Splice(target.start, target.end, start + markup)
            else:
                markup = movable(start, source, unit.element) + markup
                if previous:
                    yield Splice(previous.end, previous.end, _space(source, -1) + markup)
                else:
                    yield Splice(first.start, first.start, markup + _space(source, +1))
        previous = target or previous


def _space(marker: Element, side: int) -> str:
    """A space, if the source has one on this side of the marker."""
    position = marker.start - 1 if side < 0 else marker.end
    return " " if marker.data[position : position + 1].isspace() else ""
