"""One segment's inline tags, numbered as `tags.py` describes, with their native markup."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from editor.formats import tags
from editor.formats.protocol import NO_TAGS, FormatError

MAX_TAGS = 1000
_DEEPEST = 20


class Code(NamedTuple):
    """A tag's native markup. `end` is empty if the tag stands alone."""

    identity: tuple[str, str, bool]  # what a target's tag shares with its source's
    start: str
    end: str


class Numbering:
    """Read the source first: later texts reuse its numbers."""

    def __init__(self) -> None:
        self.numbered: dict[int, Code] = {}

    def markup(self) -> Mapping[str, str]:
        if not self.numbered:
            return NO_TAGS
        return {str(number): code.start + code.end for number, code in self.numbered.items()}

    def native(self, text: str, escape: Callable[[str], str]) -> str:
        """Text with tags as well-formed markup, whatever state its tags are in."""
        if tags.OPEN not in text:
            return escape(text)
        native: dict[str, str] = {}
        for number, code in self.numbered.items():
            if code.end:
                native |= {f"{number}": code.start, f"/{number}": code.end}
            else:
                native[f"{number}/"] = code.start
        return tags.TAG.sub(lambda tag: native[tag[1]], escape(tags.repaired(text, native)))

    def unused(self) -> dict[object, list[int]]:
        unused: dict[object, list[int]] = defaultdict(list)
        for number, code in self.numbered.items():
            unused[code.identity].append(number)
        return unused

    def number(self, code: Code, unused: dict[object, list[int]], line: int) -> int:
        if candidates := unused.get(code.identity):
            # Ids repeat in real files, so the very same markup is the better match.
            number = next((each for each in candidates if self.numbered[each] == code), None)
            number = number or candidates[0]
            candidates.remove(number)
        else:
            number = len(self.numbered) + 1
        if number > MAX_TAGS:
            raise FormatError(
                f"This segment has more than {MAX_TAGS:,} inline tags. Split it.", line
            )
        self.numbered[number] = code
        return number


class TextTags(Numbering):
    """Tags that are spelled in the text. `pattern` names them in groups `open` and `close`."""

    def __init__(self, pattern: re.Pattern[str], line: int) -> None:
        super().__init__()
        self.pattern, self.line = pattern, line

    def read(self, text: str, unescape: Callable[[str], str] = str) -> str:
        if not (found := list(self.pattern.finditer(text))):
            return unescape(text)
        ends: dict[re.Match[str], re.Match[str]] = {}
        unclosed: list[re.Match[str]] = []
        for tag in found:
            names = [each["open"].lower() for each in unclosed[-_DEEPEST:]]
            if tag["open"]:
                unclosed.append(tag)
            elif (name := (tag["close"] or "").lower()) in names:
                at = len(unclosed) - 1 - names[::-1].index(name)
                ends[unclosed[at]] = tag
                del unclosed[at:]
        parts, position, spelled, unused = [], 0, {}, self.unused()
        for tag in found:
            if tag not in spelled:
                end = ends[tag][0] if tag in ends else ""
                name = tag["open"] or (tag[0] if tag["close"] is None else f"/{tag['close']}")
                number = self.number(Code(("", name, bool(end)), tag[0], end), unused, self.line)
                spelled[tag] = tags.opening(number) if end else tags.standalone(number)
                if end:
                    spelled[ends[tag]] = tags.closing(number)
            parts += [unescape(text[position : tag.start()]), spelled[tag]]
            position = tag.end()
        return "".join(parts) + unescape(text[position:])
