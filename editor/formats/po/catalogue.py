"""A PO file's messages, each with the lines that it stands on."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.formats import rules
from editor.formats.protocol import FormatError

CHARSET = re.compile(r"(?<=charset=)[\w.:-]+", re.IGNORECASE)
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\d?\])?)?\s*"((?:[^"\\]++|\\.)*+)"')
_PART = re.compile(r"[^\n]+\n?|\n")
_ESCAPED = {"\\": "\\", "n": "\n", "t": "\t", "r": "\r", '"': '"'}
_ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+|\\(.)")


@dataclass(slots=True)
class Field:
    start: int  # it covers `lines[start:end]`
    end: int
    parts: list[str]


@dataclass(slots=True)
class Message:
    comments: dict[int, str] = field(default_factory=dict)  # by line
    fields: dict[str, Field] = field(default_factory=dict)  # by keyword
    forms: list[str] = field(default_factory=list)  # the keywords of its translations

    def text(self, keyword: str) -> str:
        return "".join(self.fields[keyword].parts) if keyword in self.fields else ""

    @property
    def segments(self) -> list[str]:
        """Its forms, if it has anything to translate."""
        return self.forms if self.text("msgid").strip() else []

    @property
    def flag_lines(self) -> dict[int, list[str]]:
        return {at: _flags(line) for at, line in self.comments.items() if line[:2] == "#,"}

    @property
    def fuzzy(self) -> bool:
        return any("fuzzy" in flags for flags in self.flag_lines.values())


def _flags(line: str) -> list[str]:
    return list(filter(None, map(str.strip, line[2:].split(","))))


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
        message, last = Message(), None
        for at, line in enumerate(map(str.strip, self.lines)):
            if not line:
                continue
            is_comment = line[0] == "#"
            found = None if is_comment else _LINE.fullmatch(line)
            named = found[1] if found else None
            if message.forms and (is_comment or named in ("msgctxt", "msgid")):
                yield _complete(message)
                message, last = Message(), None
            if is_comment and line[:2] == "#~":  # an obsolete message, whose comments are its own
                message.comments.clear()
            elif is_comment:
                message.comments[at] = line
            elif found and named and named not in message.fields:
                message.fields[named] = last = Field(at, at + 1, [self._unescaped(found[2], at)])
                if named.startswith("msgstr"):
                    message.forms.append(named)
            elif found and not named and last:
                last.parts.append(self._unescaped(found[2], at))
                last.end = at + 1
            elif not line.startswith("domain "):
                raise FormatError(
                    "This line is not valid in a PO file. Check its keyword and its quotes.", at + 1
                )
        if message.fields:
            yield _complete(message)

    def spelled(self, keyword: str, text: str) -> str:
        """A field's lines, the last without its end. Text breaks after each newline."""
        parts = [f'"{_escaped(part)}"' for part in _PART.findall(text)]
        return f"{keyword} " + self.line_end.join(parts if len(parts) == 1 else ['""', *parts])

    def _unescaped(self, text: str, at: int) -> str:
        if "\\" not in text:
            return text

        def sign(escape: re.Match[str]) -> str:
            if escape[1]:
                return _ESCAPED.get(escape[1], " " if escape[1] in "abfv" else escape[1])
            codes = (
                int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in escape[0].split("\\")[1:]
            )
            return bytes(code % 256 for code in codes).decode(self.encoding, "replace")

        rules.check_characters(text := _ESCAPE.sub(sign, text), at + 1)
        return text


def _escaped(text: str) -> str:
    for letter, sign in _ESCAPED.items():  # the backslash comes first
        text = text.replace(sign, "\\" + letter)
    return text


def _complete(message: Message) -> Message:
    if not (message.forms and "msgid" in message.fields):
        line = min(each.start for each in message.fields.values()) + 1
        raise FormatError(
            "This message needs both a msgid and a msgstr. Add what is missing.", line
        )
    return message
