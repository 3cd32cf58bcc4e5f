"""Elements from expat's events. Its handlers run for every tag of a file, so they do little."""

import codecs
import re
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from editor.formats import rules, tags
from editor.formats.markup.document import Document, as_utf8
from editor.formats.markup.element import Element
from editor.formats.protocol import FormatError, Progress

MAX_DEPTH = 100
MAX_ELEMENT_BYTES = 10 * 1024 * 1024
_CHUNK = 16 * 1024

# Only a file that has one of these can hold the characters that spell an inline tag.
_RESERVED = (
    re.compile(b"%b|%b" % (tags.OPEN.encode(), tags.CLOSE.encode())),
    re.compile(rb"&#(?:x0*[fF][dD][dD]|0*6497)"),
)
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
        self.names: dict[str, tuple[str, str]] = {}
        self.content: list[Element | str] = []  # that of all the open elements, end to end
        self.marks: list[int] = []  # where in it each one's begins
        self.collecting: Element | None = None
        self.declared: dict[str, str] = {}
        self.found: list[tuple[Element, ...]] = []
        self.parser = parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartNamespaceDeclHandler = self.declare
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        suspect = any(pattern.search(data) for pattern in _RESERVED)
        parser.CharacterDataHandler = self.checked_text if suspect else self.content.append
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self.refuse_entity

    def feed(self, start: int, end: int) -> list[tuple[Element, ...]]:
        try:
            self.parser.Parse(self.data[start:end], end >= len(self.data))
        except expat.ExpatError as error:
            as_utf8(self.data, "utf-8")  # raises if the cause is the encoding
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
        path, parser, element = self.path, self.parser, Element()
        element.line, element.start = parser.CurrentLineNumber, parser.CurrentByteIndex
        if len(path) == MAX_DEPTH:
            raise FormatError(
                f"Elements are nested more than {MAX_DEPTH} deep. Flatten them.", element.line
            )
        if tag not in self.names:
            self.names[tag] = tag.rpartition(" ")[::2]
        element.namespace, element.name = self.names[tag]
        element.attributes, element.data = attributes, self.data
        element.prefixes = path[-1].prefixes if path else {}
        if self.declared:
            element.prefixes, self.declared = element.prefixes | self.declared, {}
        if self.collecting:
            self.content.append(element)
        else:
            self.content.clear()
            element.content = []
            if not path:
                self.found.append((element,))
            elif element.name in self.wanted:
                self.collecting = element
        path.append(element)
        self.marks.append(len(self.content))

    def end(self, tag: str) -> None:
        element, mark = self.path.pop(), self.marks.pop()
        element.content_end = self.parser.CurrentByteIndex
        if self.collecting:
            element.content = self.content[mark:]
            del self.content[mark:]
            if element is self.collecting:
                self.found.append((*self.path, element))
                self.collecting = None

    def checked_text(self, text: str) -> None:
        if self.collecting:
            rules.check_characters(text, self.path[-1].line)
            self.content.append(text)
