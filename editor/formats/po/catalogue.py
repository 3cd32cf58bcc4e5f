"""A PO file's messages, each with the lines that it stands on."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.formats import rules
from editor.formats.protocol import FormatError

CHARSET = re.compile(r"(?<=charset=)[\w.:-]+", re.IGNORECASE)
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\d?\])?)?\s*"((?:[^"\\]|\\.)*+)"')
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\"}
_ESCAPES = str.maketrans({sign: f"\\{letter}" for letter, sign in _ESCAPED.items()})
_ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+|\\(.)")


class Field(NamedTuple):
    start: int  # it covers `lines[start:end]`
    end: int
    text: str


@dataclass(slots=True)
class Message:
    comments: dict[int, str] = field(default_factory=dict)  # by line
    fields: dict[str, Field] = field(default_factory=dict)  # by keyword

    def text(self, keyword: str) -> str:
        return self.fields[keyword].text if keyword in self.fields else ""

    @property
    def forms(self) -> list[str]:
        return [keyword for keyword in self.fields if keyword.startswith("msgstr")]

    @property
    def flag_lines(self) -> dict[int, list[str]]:
        found = ((at, line) for at, line in self.comments.items() if line.startswith("#,"))
        return {
            at: [flag.strip() for flag in line[2:].split(",") if flag.strip()] for at, line in found
        }

    @property
    def fuzzy(self) -> bool:
        return any("fuzzy" in flags for flags in self.flag_lines.values())


class Catalogue:
    def __init__(self, data: bytes) -> None:
        declared = CHARSET.search(data[:20_000].decode("latin-1"))
        self.is_template = declared is not None and declared[0].upper() == "CHARSET"
        named = declared[0] if declared and not self.is_template else "utf-8"
        self.encoding = next(
            (name for mark, name in _MARKS.items() if data.startswith(mark)), named
        )
        try:
            text = data.decode(self.encoding)
        except (LookupError, UnicodeError):
            raise FormatError(
                f"The text cannot be read as {self.encoding.upper()}. Save the file as UTF-8, and "
                "name that as the charset in its header."
            ) from None
        rules.check_characters(text)
        self.mark = "\ufeff" * text.startswith("\ufeff")
        self.lines, self.line_end = (
            rules.split_lines(text.removeprefix(self.mark)),
            rules.line_end_of(text),
        )

    def messages(self) -> Iterator[Message]:
        message, keyword = Message(), ""
        for at, line in enumerate(map(str.strip, self.lines)):
            found = _LINE.fullmatch(line)
            begins = line.startswith("#") or (found and found[1] in ("msgctxt", "msgid"))
            if begins and message.forms:
                yield _complete(message)
                message, keyword = Message(), ""
            if line.startswith("#~"):  # an obsolete message, whose comments are its own
                message.comments.clear()
            elif line.startswith("#"):
                message.comments[at] = line
            elif found and (found[1] not in message.fields if found[1] else keyword):
                keyword = found[1] or keyword
                start, _, text = message.fields.get(keyword) or (at, at, "")
                message.fields[keyword] = Field(start, at + 1, text + self._unescaped(found[2], at))
            elif line and not line.startswith("domain "):
                raise FormatError(
                    "This line is not valid in a PO file. Check its keyword and its quotes.", at + 1
                )
        if message.fields:
            yield _complete(message)

    def spelled(self, keyword: str, text: str) -> str:
        """A field's lines, the last without its end. Text breaks after each newline."""
        parts = [f'"{part.translate(_ESCAPES)}"' for part in re.findall(r"[^\n]*\n|[^\n]+", text)]
        return f"{keyword} " + self.line_end.join(parts if len(parts) == 1 else ['""', *parts])

    def _unescaped(self, text: str, at: int) -> str:
        def sign(escape: re.Match[str]) -> str:
            if escape[1]:
                return _ESCAPED.get(escape[1], " " if escape[1] in "abfv" else escape[1])
            codes = (
                int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in escape[0].split("\\")[1:]
            )
            return bytes(code % 256 for code in codes).decode(self.encoding, "replace")

        if "\\" in text:
            rules.check_characters(text := _ESCAPE.sub(sign, text), at + 1)
        return text


def _complete(message: Message) -> Message:
    if not (message.forms and "msgid" in message.fields):
        line = min(each.start for each in message.fields.values()) + 1
        raise FormatError(
            "This message needs both a msgid and a msgstr. Add what is missing.", line
        )
    return message
