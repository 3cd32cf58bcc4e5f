"""Checks that a translation has the source's form."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from editor.checks.subject import Subject, placeholders
from editor.formats import tags

_ENDINGS = {
    "a full stop": ".。．｡।॥۔։።။។…",
    "a question mark": "?？؟\u037e",
    "an exclamation mark": "!！",
    "a colon": ":：",
}
_ENDING = {sign: name for name, signs in _ENDINGS.items() for sign in signs}
_AFTER_THE_END = " \t\r\n\u00a0\u202f\u200e\u200f\"'“”‘’«»‹›)]）」』"
_GREEK, _NO_END_MARKS = regex.compile(r"\p{Greek}"), regex.compile(r"[\p{Thai}\p{Lao}\p{Tibetan}]")
_SPACING = {
    "two spaces in a row": re.compile(r"  (?<=\S  ) *\S"),
    "a space before a comma or full stop": re.compile(r" [,.](?: |$)"),
}
_POSITION = re.compile(r"\d+\$")


def same_tags(subject: Subject) -> Iterator[str]:
    wanted, found = ([f"<{x}>" for x in tags.labels(t)] for t in (subject.source, subject.target))
    if faults := list(_differences("tags", wanted, found)):
        yield from faults
    elif found and not tags.well_nested(subject.target):
        yield "Paired tags are in the wrong order."


def same_placeholders(subject: Subject) -> Iterator[str]:
    wanted, found = placeholders(subject.plain_source), placeholders(subject.plain_target)
    if not any(map(_POSITION.search, wanted)):  # a translation may number them, to reorder them
        found = [_POSITION.sub("", each) for each in found]
    return _differences("placeholders", wanted, found)


def length(subject: Subject) -> Iterator[str]:
    if subject.max_length and (used := len(subject.plain_target)) > subject.max_length:
        yield f"The translation has {used} characters, and the limit is {subject.max_length}."


def end_punctuation(subject: Subject) -> Iterator[str]:
    texts = subject.plain_source, subject.plain_target
    wanted, found = map(_ending, texts)
    if wanted != found and not any(map(_NO_END_MARKS.search, texts)):
        yield f"The source ends with {wanted}, and the translation with {found}."


def spacing(subject: Subject) -> Iterator[str]:
    source, target = tags.masked(subject.source), tags.masked(subject.target)
    for fault, pattern in _SPACING.items():
        if pattern.search(target) and not pattern.search(source):
            yield f"The translation has {fault}."
    for edge, at in (("start", 0), ("end", -1)):
        if source[at].isspace() != target[at].isspace():
            side = "source" if source[at].isspace() else "translation"
            yield f"Only the {side} {edge}s with a space."
    if (wanted := source.count("\n")) != (found := target.count("\n")) and subject.seconds is None:
        yield f"Line breaks: the source has {wanted}, and the translation {found}."


def _ending(text: str) -> str:
    last = text.rstrip(_AFTER_THE_END)[-1:]
    return _ENDING.get("?" if last == ";" and _GREEK.search(text) else last, "no mark")


def _differences(what: str, wanted: Iterable[str], found: Iterable[str]) -> Iterator[str]:
    if wanted != found:
        before, after = Counter(wanted), Counter(found)
        for fault, items in (("Missing", before - after), ("Extra", after - before)):
            if items:
                yield f"{fault} {what}: {' '.join(items.elements())}"
