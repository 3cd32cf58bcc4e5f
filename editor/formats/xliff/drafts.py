"""What both versions share: which of a segment's texts are raw MT, and how scores are noted."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from editor.formats import rules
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
    read: Callable[[Element | None], str],
    source: Element,
    target: Element | None,
    status: Status,
    offers: Sequence[Offer],
) -> tuple[Entry, str]:
    """The entry, and what the target holds: the two differ where a proposal stands in."""
    source_text, text = read(source), read(target)
    drafts = [Proposal(read(element), engine) for element, engine in offers[: rules.MAX_DRAFTS]]
    state, shown = status.state, text
    if not text.strip() or (status.not_started and state == "untouched" and text == source_text):
        shown, state = (drafts[0].text, "untouched") if drafts else ("", "empty")
    else:
        if drafts:
            read(target)  # its own spelling of a tag is the one to write back, so it is read last
        if state == "untouched":
            own = [draft for draft in drafts if draft.text == text] or [
                Proposal(text, status.engine)
            ]
            rest = [draft for draft in drafts if draft.text != text]
            drafts = [own[0], *rest] if status.is_mt or len(rest) < len(drafts) else []
    draft, engine = drafts[0] if drafts else ("", "")
    entry = Entry(
        source_text, shown, state, source.line, draft, engine, drafts[1:] or (), status.locked
    )
    return entry, text


def score_note(changes: Mapping[int, Change], segments: int) -> str:
    """One note for a unit. It is empty if there is no score to write."""
    scores = ", ".join(
        str(change.confidence) + f" (segment {at + 1})" * (segments > 1)
        for at, change in changes.items()
        if change.confidence is not None
    )
    return scores and SCORE_NOTE + scores
