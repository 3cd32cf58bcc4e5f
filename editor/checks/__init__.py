"""Checks of a translation. A failed hard one keeps a segment out of the ready lane."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from editor.checks import content, form, subtitles
from editor.checks.subject import Subject

__all__ = ["CHECKS", "Finding", "Subject", "run"]


class Check(NamedTuple):
    title: str
    find: Callable[[Subject], Iterable[str]]  # a message for each fault
    hard: bool


class Finding(NamedTuple):
    check: str
    message: str
    hard: bool


CHECKS = {
    "empty": Check("Empty", content.empty, hard=True),
    "untranslated": Check("Untranslated", content.untranslated, hard=True),
    "tags": Check("Tags", form.same_tags, hard=True),
    "placeholders": Check("Placeholders", form.same_placeholders, hard=True),
    "numbers": Check("Missing numbers", content.missing_numbers, hard=True),
    "terms": Check("Terms", content.terms, hard=True),
    "length": Check("Length limit", form.length, hard=True),
    "added_numbers": Check("Added numbers", content.added_numbers, hard=False),
    "urls": Check("Addresses", content.same_addresses, hard=False),
    "punctuation": Check("End punctuation", form.end_punctuation, hard=False),
    "spacing": Check("Spacing", form.spacing, hard=False),
    "line_length": Check("Subtitle lines", subtitles.line_length, hard=False),
    "reading_speed": Check("Reading speed", subtitles.reading_speed, hard=False),
    "inconsistent": Check("Inconsistent", content.inconsistent, hard=False),
}


def run(subject: Subject) -> list[Finding]:
    """Every fault, the hard ones first. Of an empty target there is only that to say."""
    names = CHECKS if subject.plain_target.strip() else ["empty"]
    return [
        Finding(name, message, CHECKS[name].hard)
        for name in names
        for message in CHECKS[name].find(subject)
    ]
