"""XML read as a stream of elements that know their place in the file, and edited in place.

Serialising a tree would respell quotes, empty elements and references all over a client's file,
and hold all of it in memory. Splicing at expat's byte offsets leaves everything else as it was.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from editor.formats import rules
from editor.formats.protocol import FormatError, Progress

MAX_DEPTH = 100
MAX_ELEMENT_BYTES = 10 * 1024 * 1024
_CHUNK = 64 * 1024

# How a file can begin, by appendix F of the XML specification. These codecs keep a byte-order mark.
_SIGNATURES = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
# A declaration that is legible as ASCII is not in UTF-16, whatever .NET programs write in it.
_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["'](?!utf-?16)([\w.-]+)""", re.IGNORECASE)
_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})

_ENTITY_PROBLEM = "The entity &{}; is not supported. Replace it with the text it stands for."
_PROBLEMS = {
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "A character is not allowed here. Write & as &amp; and < as &lt;, and remove any control "
        "characters, and any non-breaking spaces inside tags."
    ),
    expat.errors.XML_ERROR_TAG_MISMATCH: "An end tag does not match its start tag. Correct it.",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: (
        "An entity such as &nbsp; is not defined in XML. Replace it with the text it stands for."
    ),
    **dict.fromkeys(
        (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN),
        "The file ends before its XML is complete. Download or export it again.",
    ),
}


class Splice(NamedTuple):
    """Markup that replaces a range of a document's bytes."""

    start: int
    end: int
    markup: str


@dataclass(slots=True, eq=False)
class Element:
    """An element. An attribute in a namespace is keyed by that namespace, a space and its name."""

    namespace: str
    name: str
    attributes: dict[str, str]
    prefixes: dict[str, str]  # the namespace prefixes in scope
    line: int
    data: bytes = field(repr=False)
    start: int
    content_end: int = 0
    content: list["Element | str"] = field(default_factory=list)

    def children(self, name: str, namespace: str | None = None) -> list["Element"]:
        """By default, those in this element's own namespace."""
        wanted = self.namespace if namespace is None else namespace
        return [
            child
            for child in self.content
            if isinstance(child, Element) and child.name == name and child.namespace == wanted
        ]

    def child(self, name: str) -> "Element | None":
        return next(iter(self.children(name)), None)

    def descendants(self, *names: str) -> Iterator["Element"]:
        for child in self.content:
            if isinstance(child, Element):
                yield from [child] if child.name in names else child.descendants(*names)

    def value(self, name: str) -> str:
        """An attribute, without the differences in case and spacing that mean nothing."""
        return self.attributes.get(name, "").strip().lower()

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
        return self.qualified_name.removesuffix(self.name) + name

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
        return self.data.endswith(b"/>", self.start, self.content_start)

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

    @property
    def qualified_name(self) -> str:
        return self.start_tag[1:-1].split()[0].removesuffix("/")

    def enclosure(self) -> tuple[str, str]:
        """Start and end tags that can hold content, even if the element was self-closing."""
        return self.start_tag[:-1].removesuffix("/") + ">", f"</{self.qualified_name}>"


@dataclass(frozen=True, slots=True)
class Document:
    """An XML file, held as UTF-8 whatever its own encoding."""

    data: bytes
    encoding: str
    line_end: str

    def escaped(self, text: str) -> str:
        return escaped(text).replace("\n", self.line_end)

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """The file in its own encoding, with references for characters that the encoding lacks."""
        written, position = io.BytesIO(), 0
        for start, end, markup in sorted(splices, key=lambda splice: splice[:2]):
            written.write(self.data[position:start] + markup.encode())
            position = end
        written.write(self.data[position:])
        data = written.getvalue()
        if self.encoding == "utf-8":
            return data
        return data.decode().encode(self.encoding, "xmlcharrefreplace")


def load(data: bytes) -> Document:
    declared = _DECLARED.match(data)
    encoding = next(
        (name for signature, name in _SIGNATURES.items() if data.startswith(signature)),
        declared[1].decode().lower() if declared else "utf-8",
    )
    try:
        text = data.decode(encoding)
        utf8 = data if encoding == "utf-8" else text.encode()
    except (LookupError, UnicodeError) as error:
        before = data[: getattr(error, "start", 0)].decode("latin-1")
        raise FormatError(
            f"The text cannot be read as {encoding.upper()}. Save the file as UTF-8, "
            "or correct the encoding named in its first line.",
            1 + rules.count_line_ends(before),
        ) from None
    return Document(utf8, encoding, rules.line_end_of(text))


def with_attribute(start_tag: str, name: str, value: str | None) -> str:
    """The start tag with an attribute set, or removed if `value` is None."""
    escaped = (value or "").translate(_ESCAPES).replace('"', "&quot;")
    for found in _ATTRIBUTE.finditer(start_tag):
        if found[2] == name:
            attribute = "" if value is None else f'{found[1]}{name}="{escaped}"'
            return start_tag[: found.start()] + attribute + start_tag[found.end() :]
    if value is None:
        return start_tag
    end = len(start_tag[:-1].removesuffix("/").rstrip())
    return f'{start_tag[:end]} {name}="{escaped}"{start_tag[end:]}'


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def stream(
    document: Document, *names: str, progress: Progress = lambda share: None
) -> Iterator[tuple[Element, ...]]:
    """The path to the root, and then to each element so named, which alone has its content."""
    reader = _Reader(document.data, names)
    for start in range(0, len(document.data), _CHUNK):
        progress(start / len(document.data))
        yield from reader.feed(start, start + _CHUNK)


class _Reader:
    def __init__(self, data: bytes, wanted: tuple[str, ...]) -> None:
        self.data = data
        self.wanted = wanted
        self.path: list[Element] = []
        self.collecting: Element | None = None
        self.declared: dict[str, str] = {}
        self.found: list[tuple[Element, ...]] = []
        self.parser = parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartNamespaceDeclHandler = self.declare
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self.refuse_entity

    def feed(self, start: int, end: int) -> list[tuple[Element, ...]]:
        try:
            self.parser.Parse(self.data[start:end], end >= len(self.data))
        except expat.ExpatError as error:
            raise FormatError(self.explain(error), error.lineno) from None
        if self.collecting and start - self.collecting.start > MAX_ELEMENT_BYTES:
            raise FormatError(
                f"This element is larger than {MAX_ELEMENT_BYTES // 1024**2} MB. Split it.",
                self.collecting.line,
            )
        found, self.found = self.found, []
        return found

    def explain(self, error: expat.ExpatError) -> str:
        if not self.data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<"):
            return "The file is not XML. Check that its name has the right extension."
        reason = expat.errors.messages[error.code]
        return _PROBLEMS.get(reason, f"The XML is broken ({reason}). Export the file again.")

    def refuse_entity(self, name: str, *details: object) -> NoReturn:
        raise FormatError(_ENTITY_PROBLEM.format(name), self.parser.CurrentLineNumber)

    def declare(self, prefix: str | None, namespace: str) -> None:
        if prefix:
            self.declared[prefix] = namespace

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        path, line = self.path, self.parser.CurrentLineNumber
        if len(path) == MAX_DEPTH:
            raise FormatError(
                f"Elements are nested more than {MAX_DEPTH} deep. Flatten them.", line
            )
        prefixes = path[-1].prefixes if path else {}
        if self.declared:
            prefixes, self.declared = prefixes | self.declared, {}
        namespace, _, name = tag.rpartition(" ")
        element = Element(
            namespace, name, attributes, prefixes, line, self.data, self.parser.CurrentByteIndex
        )
        if self.collecting:
            path[-1].content.append(element)
        elif not path:
            self.found.append((element,))
        elif name in self.wanted:
            self.collecting = element
        path.append(element)

    def end(self, tag: str) -> None:
        element = self.path.pop()
        element.content_end = self.parser.CurrentByteIndex
        if element is self.collecting:
            self.found.append((*self.path, element))
            self.collecting = None

    def text(self, text: str) -> None:
        if self.collecting:
            rules.check_characters(text, self.path[-1].line)
            self.path[-1].content.append(text)
