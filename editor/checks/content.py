"""Checks that what the source says is there."""

from collections.abc import Iterator

from editor.checks.subject import Subject, addresses


def empty(subject: Subject) -> Iterator[str]:
    if not subject.plain_target.strip():
        yield "The translation is empty."


def untranslated(subject: Subject) -> Iterator[str]:
    source, target = (text.casefold().split() for text in subject.prose)
    if source == target and any(map(str.isalpha, subject.prose[0])):
        yield "The translation is the same as the source."


def missing_numbers(subject: Subject) -> Iterator[str]:
    wanted, found = subject.numbers
    if wanted.items() != found.items() and (missing := ", ".join(wanted - found)):
        added = ", ".join(found - wanted)
        instead = f"has {added}" if added else "does not"
        yield f"The source has {missing}, but the translation {instead}."


def added_numbers(subject: Subject) -> Iterator[str]:
    """Often right, as when a language writes a month or "five" in digits."""
    wanted, found = subject.numbers
    if found.items() != wanted.items() and found > wanted:
        yield f"The translation repeats or adds a number: {', '.join(found - wanted)}."


def same_addresses(subject: Subject) -> Iterator[str]:
    wanted, found = addresses(subject.plain_source), addresses(subject.plain_target)
    for address in dict.fromkeys(wanted + found):
        if address not in found:
            yield f"The address {address} is missing."
        elif address not in wanted:
            yield f"The address {address} is not in the source."


def terms(subject: Subject) -> Iterator[str]:
    for source, allowed in subject.glossary.unmet(subject.source, subject.target).items():
        yield f"Translate “{source}” as {' or '.join(f'“{each}”' for each in allowed)}."
    forbidden = subject.glossary.forbidden(subject.source, subject.target)
    for target in dict.fromkeys(hit.term.target for hit in forbidden):
        yield f"“{target}” is a forbidden term."


def inconsistent(subject: Subject) -> Iterator[str]:
    if others := [at for text, at in subject.translations.items() if text != subject.target]:
        yield f"Segment {min(others) + 1} has the same source and another translation."
