"""An element, and the splices that change it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")


class Splice(NamedTuple):
    """Markup that replaces a range of a document's bytes."""

    start: int
    end: int
    markup: str


class Element:
    """An element. An attribute in a namespace is keyed by that namespace, a space and its name.

    The reader sets its fields one by one, since a call to `__init__` would be most of its cost.
    """

    __slots__ = (
        "attributes", "content", "content_end", "data", "line", "name", "namespace", "prefixes",
        "start",
    )  # fmt: skip

    namespace: str
    name: str
    attributes: dict[str, str]
    prefixes: dict[str, str]  # the namespace prefixes in scope
    line: int
    data: bytes  # the whole file
    start: int
    content_end: int
    content: list["Element | str"]

    def children(self, name: str, namespace: str | None = None) -> list["Element"]:
        """By default, those in this element's own namespace."""
        wanted, found = self.namespace if namespace is None else namespace, []
        for item in self.content:
            if type(item) is Element and item.name == name and item.namespace == wanted:
                found.append(item)
        return found

    def child(self, name: str) -> "Element | None":
        for item in self.content:
            if type(item) is Element and item.name == name and item.namespace == self.namespace:
                return item
        return None

    def descendants(self, *names: str) -> Iterator["Element"]:
        for child in self.content:
            if isinstance(child, Element):
                yield from [child] if child.name in names else child.descendants(*names)

    def value(self, name: str) -> str:
        """An attribute, without the differences in case and spacing that mean nothing."""
        return self.attributes[name].strip().lower() if name in self.attributes else ""

    @property
    def text(self) -> str:
        return "".join(item if isinstance(item, str) else item.text for item in self.content)

    @property
    def blank(self) -> bool:
        return all(isinstance(item, str) and item.isspace() for item in self.content)

    @property
    def indent(self) -> str:
        """The white space before it, so that a new sibling can line up with it."""
        start = self.start
        while self.data[start - 1] in b" \t\r\n":
            start -= 1
        return self.data[start : self.start].decode()

    def sibling_name(self, name: str) -> str:
        """The name with this element's own prefix."""
        return self.enclosure()[1][2:-1].removesuffix(self.name) + name

    def prefixed(self, namespace: str, name: str) -> str:
        """The name with the prefix that a namespace has here."""
        return next(f"{p}:{name}" for p, known in self.prefixes.items() if known == namespace)

    def with_attributes(self, values: Mapping[str, str | None]) -> Splice:
        start_tag = self.start_tag
        for name, value in values.items():
            start_tag = with_attribute(start_tag, name, value)
        return Splice(self.start, self.content_start, start_tag)

    def with_content(self, markup: str) -> Splice:
        return Splice(self.start, self.end, markup.join(self.enclosure()))

    def followed_by(self, markup: str) -> Splice:
        return Splice(self.end, self.end, self.indent + markup)

    def removed(self) -> Splice:
        return Splice(self.start - len(self.indent), self.end, "")

    @property
    def content_start(self) -> int:
        tag = _TAG.match(self.data, self.start)
        assert tag  # expat has read it
        return tag.end()

    @property
    def self_closing(self) -> bool:
        return not self.content and self.data.endswith(b"/>", self.start, self.content_start)

    @property
    def end(self) -> int:
        if self.self_closing:
            return self.content_start
        return self.data.index(b">", self.content_end) + 1

    @property
    def markup(self) -> str:
        return self.data[self.start : self.end].decode()

    @property
    def start_tag(self) -> str:
        return self.data[self.start : self.content_start].decode()

    def enclosure(self) -> tuple[str, str]:
        """Start and end tags that can hold content, even if the element was self-closing."""
        inside = self.start_tag[1:-1].removesuffix("/")
        return f"<{inside}>", f"</{inside.split(maxsplit=1)[0]}>"


def with_attribute(start_tag: str, name: str, value: str | None) -> str:
    """The start tag with an attribute set, or removed if `value` is None."""
    quoted = escaped(value or "").replace('"', "&quot;")
    attribute = "" if value is None else f'{name}="{quoted}"'
    for found in _ATTRIBUTE.finditer(start_tag) if name in start_tag else ():
        if found[2] == name:
            before = start_tag[: found.start(2) if attribute else found.start()]
            return before + attribute + start_tag[found.end() :]
    if not attribute:
        return start_tag
    end = len(start_tag[:-1].removesuffix("/").rstrip())
    return f"{start_tag[:end]} {attribute}{start_tag[end:]}"


def escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")
