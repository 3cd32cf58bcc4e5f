"""Hard checks: faults that keep a segment out of the ready lane, whatever its confidence."""

from collections import Counter
from collections.abc import Callable

from editor.formats import tags
from scoring.numbers import find_numbers

# Takes a source and a target, with their tags. Returns what is wrong, or nothing.
Check = Callable[[str, str], str | None]


def empty(source: str, target: str) -> str | None:
    return None if tags.plain(target).strip() else "The translation is empty."


def untranslated(source: str, target: str) -> str | None:
    before, after = (tags.plain(text).casefold().split() for text in (source, target))
    if before == after and any(sign.isalpha() for sign in tags.plain(source)):
        return "The translation is the same as the source."
    return None


def same_numbers(source: str, target: str) -> str | None:
    wanted, found = find_numbers(tags.plain(source)), find_numbers(tags.plain(target))
    if missing := wanted - found:
        return f"Numbers missing from the translation: {', '.join(missing)}."
    return None


def same_tags(source: str, target: str) -> str | None:
    wanted, found = Counter(tags.labels(source)), Counter(tags.labels(target))
    for problem, labels in (("Missing", wanted - found), ("Extra", found - wanted)):
        if labels:
            return f"{problem} tags: {' '.join(f'<{label}>' for label in labels)}."
    return None if tags.well_nested(target) else "Paired tags are in the wrong order."


CHECKS: dict[str, Check] = {
    "empty": empty,
    "untranslated": untranslated,
    "numbers": same_numbers,
    "tags": same_tags,
}


def failures(source: str, target: str) -> dict[str, str]:
    """What each failed check has to say. Of an empty target there is only that to say."""
    found = {name: problem for name, check in CHECKS.items() if (problem := check(source, target))}
    return {"empty": found["empty"]} if "empty" in found else found
