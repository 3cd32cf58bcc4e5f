"""An XML file's bytes, from its own encoding and back."""

import codecs
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

from editor.formats import rules
from editor.formats.markup.element import Splice, escaped
from editor.formats.protocol import FormatError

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
_LINE_END = re.compile(rules.LINE_END.pattern.encode())
_PLACE = itemgetter(0, 1)


@dataclass(frozen=True, slots=True)
class Document:
    """An XML file, held as UTF-8 whatever its own encoding."""

    original: bytes
    data: bytes
    encoding: str
    line_end: str

    def escaped(self, text: str) -> str:
        return escaped(text).replace("\n", self.line_end)

    def spliced(self, groups: Iterable[Iterable[Splice]]) -> bytes:
        """The file in its own encoding, with references for characters that the encoding lacks.

        Each group lies after the one before, so only one is held at a time.
        """
        written, old, position = io.BytesIO(), memoryview(self.data), 0
        for group in groups:
            for start, end, markup in sorted(group, key=_PLACE):
                written.write(old[position:start])
                written.write(markup.encode())
                position = end
        if not written.tell():
            return self.original
        written.write(old[position:])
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
    # Expat checks UTF-8 as it goes. Decoded here, a file would take up to five times its size.
    utf8 = data if encoding == "utf-8" else as_utf8(data, encoding)
    line_end = _LINE_END.search(utf8)
    return Document(data, utf8, encoding, line_end[0].decode() if line_end else "\n")


def as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except (LookupError, UnicodeError) as error:
        raise FormatError(
            f"The text cannot be read as {encoding.upper()}. Save the file as UTF-8, "
            "or correct the encoding named in its first line.",
            1 + rules.count_line_ends(data[: getattr(error, "start", 0)].decode("latin-1")),
        ) from None
