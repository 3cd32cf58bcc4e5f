"""Inline tags inside a segment's text.

A tag is stored as its label between two Unicode noncharacters, which exist for such internal use:
`1` opens a pair, `/1` closes it, and `2/` stands alone. Text that looks like markup stays text.
"""

import re
from collections.abc import Callable, Container

OPEN, CLOSE = "\ufdd0", "\ufdd1"
TAG = re.compile(f"{OPEN}(/[0-9]+|[0-9]+/?){CLOSE}")
_BETWEEN_WORDS = re.compile(rf"(?<=\w)(?:{OPEN}[0-9]+/{CLOSE})+(?=\w)")


def opening(number: int) -> str:
    return f"{OPEN}{number}{CLOSE}"


def closing(number: int) -> str:
    return f"{OPEN}/{number}{CLOSE}"


def standalone(number: int) -> str:
    return f"{OPEN}{number}/{CLOSE}"


def labels(text: str) -> list[str]:
    """The labels of a text's tags, in order."""
    return TAG.findall(text)


def plain(text: str) -> str:
    """The text without its tags. A standalone tag between two words leaves a space."""
    return TAG.sub("", _BETWEEN_WORDS.sub(" ", text)) if OPEN in text else text


def masked(text: str) -> str:
    """The text at the same offsets, with nothing in its tags that a search could match."""
    return TAG.sub(lambda tag: OPEN * len(tag[0]), text)


def offsets(text: str) -> list[int]:
    """For each character of `plain(text)`, where it stands in the text."""
    spaces = {found.start() for found in _BETWEEN_WORDS.finditer(text)}
    return [at for at, sign in enumerate(masked(text)) if sign != OPEN or at in spaces]


def rewritten(text: str, rewrite: Callable[[str], str]) -> str:
    """The text with each stretch between its tags rewritten."""
    parts = TAG.split(text)
    return "".join(f"{OPEN}{p}{CLOSE}" if at % 2 else rewrite(p) for at, p in enumerate(parts))


def readable(text: str) -> str:
    """The text with its tags spelled `<1>`, `</1>` and `<2/>`."""
    return TAG.sub(r"<\1>", text)


def well_nested(text: str) -> bool:
    """Whether every pair opens, then closes, and no two pairs cross."""
    stack: list[str] = []
    for label in labels(text):
        if label.startswith("/"):
            if not stack or stack.pop() != label[1:]:
                return False
        elif not label.endswith("/"):
            stack.append(label)
    return not stack


def repaired(text: str, known: Container[str]) -> str:
    """The text with well-nested tags, each at most once and all among the `known` labels.

    Unknown and repeated tags are dropped, half a pair is completed, and of two pairs that cross
    the inner one ends with the outer. No text is lost.
    """
    seen: set[str] = set()
    unclosed: list[int] = []

    def repair(tag: re.Match[str]) -> str:
        label = tag[1]
        if label not in known or label in seen:
            return ""
        seen.add(label)
        number = int(label.strip("/"))
        if not label.startswith("/"):
            if not label.endswith("/"):
                unclosed.append(number)
            return tag[0]
        if number not in unclosed:
            seen.add(str(number))
            return opening(number) + closing(number)
        return close_from(unclosed.index(number))

    def close_from(depth: int) -> str:
        numbers = unclosed[depth:]
        del unclosed[depth:]
        seen.update(f"/{number}" for number in numbers)
        return "".join(map(closing, reversed(numbers)))

    return TAG.sub(repair, text) + close_from(0)
