"""What both versions share: which of a segment's texts are raw MT, and how scores are noted."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.formats import rules
from editor.formats.inline import Codes
from editor.formats.markup import Element
from editor.formats.protocol import SCORE_NOTE, Change, Entry, FileState, Proposal

Offer = tuple[Element, str]  # a proposal's text, and its engine


class Status(NamedTuple):
    """What a file says of whatever text a segment's target holds."""

    state: FileState = "untouched"
    is_mt: bool = True  # if it is untouched; a match from a memory is not
    not_started: bool = False  # many tools then fill the target with a copy of the source
    engine: str = ""
    locked: bool = False


def read_entry(
    codes: Codes,
    source: Element,
    target: Element | None,
    status: Status,
    offers: Sequence[Offer],
    note: str,
    max_length: int | None,
) -> tuple[Entry, str]:
    """The entry, and what the target holds: the two differ where a proposal stands in."""
    source_text, text = codes.read(source), codes.read(target)
    drafts: list[Proposal] = []
    for element, engine in offers[: rules.MAX_DRAFTS]:
        drafts.append(Proposal(codes.read(element), engine))
    state, shown = status.state, text
    if not text.strip() or (status.not_started and state == "untouched" and text == source_text):
        shown, state = (drafts[0].text, "untouched") if drafts else ("", "empty")
    else:
        if drafts:
            codes.read(target)  # its own spelling of a tag is written back, so it is read last
        if state == "untouched":
            drafts = _led_by(text, status, drafts)
    draft, engine = drafts[0] if drafts else ("", "")
    others, markup = drafts[1:] or (), codes.markup()
    entry = Entry(
        source_text, shown, state, source.line, draft, engine, others, status.locked, max_length,
        markup, note=note,
    )  # fmt: skip
    return entry, text


def _led_by(text: str, status: Status, offered: list[Proposal]) -> list[Proposal]:
    """The drafts of an untouched target, itself first. There are none if it is not MT."""
    for draft in offered:
        if draft.text == text:
            return [draft, *(other for other in offered if other.text != text)]
    return [Proposal(text, status.engine), *offered] if status.is_mt else []


def score_note(changes: Mapping[int, Change], segments: int) -> str:
    """One note for a unit. It is empty if there is no score to write."""
    scores = [
        str(change.confidence) + f" (segment {at + 1})" * (segments > 1)
        for at, change in changes.items()
        if change.confidence is not None
    ]
    return SCORE_NOTE + ", ".join(scores) if scores else ""
