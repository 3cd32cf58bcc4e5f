"""The inline elements of XLIFF and TMX, to and from the numbered tags of `tags.py`."""

from editor.formats import tags
from editor.formats.markup import Document, Element, with_attribute
from editor.formats.numbering import Code, Numbering

# What these hold is the original document's code, with any `sub` inside it, and is kept whole.
_NATIVE_CODE = {"x", "bx", "ex", "ph", "bpt", "ept", "it", "ut", "sc", "ec", "sm", "em", "cp"}
_ENDS = {"ex": "bx", "ept": "bpt", "ec": "sc", "em": "sm"}
_STARTS = set(_ENDS.values())
_DELETED = "x-sdl-deleted"  # a tracked deletion, which is no part of the text
_LINKS, _LABELS = (
    ("rid", "startRef", "i", "id"),
    ("id", "x", "i", "startRef", "hex", "mid", "mtype"),
)


class Codes(Numbering):
    """The tags of one segment, in the element `unit`."""

    def __init__(self, unit: Element) -> None:
        super().__init__()
        self.unit = unit

    @classmethod
    def has_text(cls, element: Element) -> bool:
        """Whether there is more in it than tags and white space."""
        for item in element.content:
            if isinstance(item, str):
                if not item.isspace():
                    return True
            elif not _stands_alone(item) and cls.has_text(item):
                return True
        return False

    def read(self, element: Element | None) -> str:
        """An element's content as text with tags."""
        if element is None:
            return ""
        if len(element.content) == 1 and isinstance(text := element.content[0], str):
            return text
        return self._text(element, self.unused())

    def write(self, text: str, document: Document) -> str:
        return self.native(text, document.escaped)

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
            elif _stands_alone(item):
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
        code = Code((element.name, _first(element, _LABELS), bool(end)), start, end)
        return self.number(code, unused, element.line)


def movable(start_tag: str, element: Element, unit: Element) -> str:
    """The start tag, declaring any prefix that would be unbound elsewhere in the unit."""
    if element.prefixes is not unit.prefixes:
        for prefix, namespace in element.prefixes.items():
            if unit.prefixes.get(prefix) != namespace:
                start_tag = with_attribute(start_tag, f"xmlns:{prefix}", namespace)
    return start_tag


def _stands_alone(element: Element) -> bool:
    if element.name in _NATIVE_CODE or element.attributes.get("mtype") == _DELETED:
        return True
    return element.name not in ("g", "pc") and element.self_closing


def _first(element: Element, names: tuple[str, ...]) -> str:
    return next(filter(None, map(element.attributes.get, names)), "")


def _pair_up(parent: Element) -> dict[Element, Element]:
    """The end of each `bx` and `bpt`. XLIFF lets them cross or span segments; those stand alone."""
    ends = {}
    unclosed: list[tuple[object, Element]] = []
    for item in parent.content:
        if isinstance(item, str):
            continue
        if item.name in _STARTS:
            unclosed.append(((item.name, _first(item, _LINKS)), item))
        elif unclosed and unclosed[-1][0] == (_ENDS.get(item.name), _first(item, _LINKS)):
            ends[unclosed.pop()[1]] = item
    return ends
