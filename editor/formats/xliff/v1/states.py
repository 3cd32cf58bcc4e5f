"""What XLIFF's attributes say about a translation, and what to make them say."""

import re
from functools import lru_cache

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
AUTO_APPROVED = "x-auto-approved"

_READ: dict[str, FileState] = {
    "translated": "confirmed",
    "signed-off": "reviewed",
    "final": "reviewed",
}
_NOT_STARTED = {"new", "needs-translation"}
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


def status(unit: Element, target: Element | None) -> Status:
    said = target.attributes if target else {}
    return _status(
        unit.attributes.get("approved", ""), said.get("state", ""), said.get("state-qualifier", "")
    )


@lru_cache(maxsize=256)
def _status(*values: str) -> Status:
    approved, state, qualifier = (value.strip().lower() for value in values)
    return Status(
        "reviewed" if approved == "yes" else _READ.get(state, "untouched"),
        is_mt=qualifier not in _MEMORY_QUALIFIERS,
        not_started=state in _NOT_STARTED,
    )


def is_mt(proposal: Element) -> bool:
    """Whether an `alt-trans` offers machine translation."""
    if attribute(proposal, "alttranstype") in {"rejected", "reference"}:
        return False
    return attribute(proposal.child("target"), "state-qualifier") in _MT_QUALIFIERS or any(
        _MT_ORIGIN.search(value)
        for key, value in proposal.attributes.items()
        if key.rpartition(" ")[2] in {"origin", "extype", "matchType"}
    )
