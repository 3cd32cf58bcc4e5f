"""What XLIFF's attributes say about a translation, and what to make them say."""

import re

from editor.formats.markup import Element
from editor.formats.protocol import FileState
from editor.formats.xliff.drafts import Status

PROGRESSION: tuple[FileState, ...] = (
    "empty",
    "untouched",
    "editing",
    "auto-approved",
    "confirmed",
    "reviewed",
)
WRITTEN: dict[FileState, str] = {
    "empty": "needs-translation",
    "untouched": "needs-review-translation",
    "editing": "needs-review-translation",
    "auto-approved": "needs-review-translation",
    "confirmed": "translated",
    "reviewed": "signed-off",
}
NOT_STARTED = {"new", "needs-translation"}
AUTO_APPROVED = "x-auto-approved"

_READ: dict[str, FileState] = {
    "translated": "confirmed",
    "signed-off": "reviewed",
    "final": "reviewed",
}
_MT_QUALIFIERS = {"mt-suggestion", "leveraged-mt"}
_MEMORY_QUALIFIERS = {
    "exact-match",
    "fuzzy-match",
    "id-match",
    "leveraged-glossary",
    "leveraged-inherited",
    "leveraged-repository",
    "leveraged-tm",
    "tm-suggestion",
}
# XLIFF has no fixed value for this: tools write "MT", "machine-trans" or the engine's name.
_MT_ORIGIN = re.compile(
    r"(?<![a-z])[ns]?mt(?![a-z])|machine|deepl|modernmt|systran"
    r"|^(google|microsoft|bing|amazon)(.?translat\w+)?$",
    re.IGNORECASE,
)


def attribute(element: Element | None, name: str) -> str:
    return element.value(name) if element else ""


def of_text(unit: Element, target: Element | None) -> FileState:
    """The state of whatever text the target holds."""
    if attribute(unit, "approved") == "yes":
        return "reviewed"
    return _READ.get(attribute(target, "state"), "untouched")


def status(unit: Element, target: Element | None) -> Status:
    from_memory = attribute(target, "state-qualifier") in _MEMORY_QUALIFIERS
    return Status(of_text(unit, target), not from_memory, attribute(target, "state") in NOT_STARTED)


def is_mt(proposal: Element) -> bool:
    """Whether an `alt-trans` offers machine translation."""
    if attribute(proposal, "alttranstype") in {"rejected", "reference"}:
        return False
    return attribute(proposal.child("target"), "state-qualifier") in _MT_QUALIFIERS or any(
        _MT_ORIGIN.search(value)
        for key, value in proposal.attributes.items()
        if key.rpartition(" ")[2] in {"origin", "extype", "matchType"}
    )
