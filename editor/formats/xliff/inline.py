"""Inline elements, to and from the numbered tags of `tags.py`."""

from collections import defaultdict
from dataclasses import dataclass, field

from editor.formats import tags
from editor.formats.markup import Document, Element, with_attribute
from editor.formats.protocol import FormatError

MAX_TAGS = 1000

# What these hold is the original document's code, with any `sub` inside it, and is kept whole.
_NATIVE_CODE = {"x", "bx", "ex", "ph", "bpt", "ept", "it"}
_ENDS = {"ex": "bx", "ept": "bpt"}


@dataclass(frozen=True, slots=True)
class Code:
    """A tag's native markup. `end` is empty if the tag stands alone."""

    identity: tuple[str, str, bool]  # what a target's tag shares with its source's
    start: str
    end: str


@dataclass(slots=True)
class Codes:
    """One segment's tags. Read the source first: later texts reuse its numbers."""

    unit: Element
    numbered: dict[int, Code] = field(default_factory=dict)

    def read(self, element: Element | None) -> str:
        """An element's content as text with tags."""
        if element is None:
            return ""
        runs = [item for item in element.content if isinstance(item, str)]
        if len(runs) == len(element.content):
            return "".join(runs)
        unused: dict[object, list[int]] = defaultdict(list)
        for number, code in self.numbered.items():
            unused[code.identity].append(number)
        return self._text(element, unused)

    def write(self, text: str, document: Document) -> str:
        """Text with tags as well-formed markup, whatever state its tags are in."""
        native: dict[str, str] = {}
        for number, code in self.numbered.items():
            if code.end:
                native |= {f"{number}": code.start, f"/{number}": code.end}
            else:
                native[f"{number}/"] = code.start
        escaped = document.escaped(tags.repaired(text, native))
        return tags.TAG.sub(lambda tag: native[tag[1]], escaped)

    def markup(self) -> dict[str, str]:
        return {str(number): code.start + code.end for number, code in self.numbered.items()}

    def _text(self, parent: Element, unused: dict[object, list[int]]) -> str:
        ends = _pair_up(parent)
        closings: dict[Element, str] = {}
        parts = []
        for item in parent.content:
            if isinstance(item, str):
                parts.append(item)
            elif item in closings:
                parts.append(closings[item])
            elif item in ends:
                number = self._number(item, self._whole(item), self._whole(ends[item]), unused)
                closings[ends[item]] = tags.closing(number)
                parts.append(tags.opening(number))
            elif item.name in _NATIVE_CODE or (item.name != "g" and item.self_closing):
                parts.append(tags.standalone(self._number(item, self._whole(item), "", unused)))
            else:
                start, end = item.enclosure()
                number = self._number(item, movable(start, item, self.unit), end, unused)
                parts += [tags.opening(number), self._text(item, unused), tags.closing(number)]
        return "".join(parts)

    def _whole(self, element: Element) -> str:
        start_tag = element.start_tag
        return movable(start_tag, element, self.unit) + element.markup[len(start_tag) :]

    def _number(
        self, element: Element, start: str, end: str, unused: dict[object, list[int]]
    ) -> int:
        attributes = element.attributes
        label = attributes.get("id") or attributes.get("mid") or attributes.get("mtype", "")
        code = Code((element.name, label, bool(end)), start, end)
        if candidates := unused.get(code.identity):
            # Ids repeat in real files, so the very same markup is the better match.
            number = next((each for each in candidates if self.numbered[each] == code), None)
            number = number or candidates[0]
            candidates.remove(number)
        else:
            number = len(self.numbered) + 1
        if number > MAX_TAGS:
            raise FormatError(
                f"This segment has more than {MAX_TAGS:,} inline tags. Split it.", element.line
            )
        self.numbered[number] = code
        return number


def movable(start_tag: str, element: Element, unit: Element) -> str:
    """The start tag, declaring any prefix that would be unbound elsewhere in the unit."""
    if element.prefixes is not unit.prefixes:
        for prefix, namespace in element.prefixes.items():
            if unit.prefixes.get(prefix) != namespace:
                start_tag = with_attribute(start_tag, f"xmlns:{prefix}", namespace)
    return start_tag


def _pair_up(parent: Element) -> dict[Element, Element]:
    """The end of each `bx` and `bpt`. XLIFF lets them cross or span segments; those stand alone."""
    ends = {}
    unclosed: list[tuple[object, Element]] = []
    for item in parent.content:
        if isinstance(item, str):
            continue
        link = item.attributes.get("rid") or item.attributes.get("id")
        if item.name in _ENDS.values():
            unclosed.append(((item.name, link), item))
        elif unclosed and unclosed[-1][0] == (_ENDS.get(item.name), link):
            ends[unclosed.pop()[1]] = item
    return ends
