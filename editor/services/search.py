"""Finding text in a document, and replacing it."""

from dataclasses import dataclass
from typing import NamedTuple

from editor.errors import RefusedError
from editor.formats import rules, tags
from editor.models import Document, Origin, User
from editor.services import clock, lanes, revisions
from editor.services.revisions import Batch
from editor.states import DONE, Action
from editor.texts import digest, searcher


@dataclass(frozen=True)
class Replacement:
    find: str
    replace_with: str
    match_case: bool = False
    whole_word: bool = False


class Change(NamedTuple):
    position: int
    before: str
    after: str
    confirmed: bool


def find(document: Document, query: str) -> list[int]:
    """The positions of the segments that hold the query in their source, or in a visible target."""
    search, plain = searcher(query).search, tags.plain
    hidden = lanes.hidden_positions(document)
    return [
        at
        for at, source, target in document.segments.values_list("position", "source", "target")
        if search(plain(source)) or (at not in hidden and search(plain(target)))
    ]


def preview(document: Document, wanted: Replacement) -> list[Change]:
    """What would change. Tags stay as they are, so a match does not reach across one."""
    pattern = searcher(wanted.find, wanted.match_case, wanted.whole_word)
    new = tags.plain(rules.writable(wanted.replace_with))
    segments = document.segments.filter(locked=False).exclude(lanes.draft_hidden(document.project))
    changes = []
    for at, before, state in segments.order_by("position").values_list(
        "position", "target", "state"
    ):
        if not pattern.search(before):
            continue
        after = tags.rewritten(before, lambda text: pattern.sub(lambda _: new, text))
        if after != before:
            changes.append(Change(at, before, after, state in DONE))
        if len(changes) > revisions.MOST_AT_ONCE:
            most = revisions.MOST_AT_ONCE
            raise RefusedError(f"More than {most:,} segments would change. Search for longer text.")
    return changes


def fingerprint(changes: list[Change]) -> str:
    return digest(*(f"{change.position} {change.after}" for change in changes))


def replace(user: User, document: Document, wanted: Replacement, previewed: str) -> Batch:
    """Make exactly the changes that were previewed. Each segment then needs confirming again."""
    with clock.changing(document):
        changes = preview(document, wanted)
        if fingerprint(changes) != previewed:
            raise RefusedError("The text has changed since the preview. Look at it again.")
        texts = {change.position: change.after for change in changes}
        replaced = [
            revisions.revise(each, Action.EDIT, texts[each.position], origin=Origin.REPLACED)
            for each in document.segments.filter(position__in=texts)
        ]
        return revisions.append_batch(user, document, replaced)
