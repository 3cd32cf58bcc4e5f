"""Bytes to text and back, for files that do not declare their encoding."""

from codecs import BOM_UTF8, BOM_UTF16_BE
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import regex

from editor.formats import rules
from editor.formats.protocol import FormatError
from editor.languages import primary

_COMMONEST, _SAMPLE = "Windows-1252", 10_000
_ASCII = bytes(range(128))
_ENOUGH_TO_GO_BY = 20  # bytes outside ASCII
# A byte with no meaning, or a sign or a run of accented letters that no word would hold.
_GARBLED = regex.compile(
    r"\ufffd|[a-z][\p{S}\p{Lm}\p{No}--\p{ASCII}--[®™°²³´€£]]|[\p{Latin}--\p{ASCII}]{4}", regex.V1
)


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str  # by a name that writes the byte-order mark too, if the file has one
    big_endian: bool

    @property
    def narrow_encoding(self) -> str:
        return "" if self.encoding.lower().startswith(("utf", "gb18030")) else self.encoding


def decode(data: bytes, languages: Sequence[str] = ()) -> Decoded:
    """`languages` are all those that the text may be in, if they are known."""
    encoding = _detected(data, languages)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise FormatError(
            "The file is not text in one encoding. Save it as UTF-8 text, or as CSV UTF-8."
        ) from None
    rules.check_characters(text)
    return Decoded(text, encoding, data.startswith(BOM_UTF16_BE))


def _detected(data: bytes, languages: Sequence[str]) -> str:
    """Other encodings are hardly ever valid UTF-8, but for those that need NUL or ESC."""
    if b"\0" not in data and b"\x1b" not in data:
        with suppress(UnicodeDecodeError):
            data.decode()
            return "ascii" if data.isascii() else "utf-8-sig" if data[:3] == BOM_UTF8 else "utf-8"
    guess = _guessed(data, languages) or "utf-8"
    # A few accents are too little for chardet to go by. The commonest code page may fit better.
    if not guess.lower().startswith("utf") and _is_garbled(data, guess):
        return guess if _is_garbled(data, _COMMONEST) else _COMMONEST
    return guess


def _guessed(data: bytes, languages: Sequence[str]) -> str | None:
    """With little to go by, a code page must be the commonest or one made for the languages.

    Unicode and the East Asian encodings stay in, since other text seldom has their structure.
    """
    import chardet.registry  # noqa: PLC0415  (it is slow to import, and most files are UTF-8)

    known, fitting = chardet.registry.REGISTRY.values(), None
    wanted = set(map(primary, languages)) - {"en"}  # every code page can hold English
    covered = wanted and wanted <= {code for each in known for code in each.languages}
    if covered and len(data.translate(None, _ASCII)) < _ENOUGH_TO_GO_BY:
        fitting = [_COMMONEST] + [
            each.name
            for each in known
            if each.is_multibyte_cjk or not each.languages or wanted.intersection(each.languages)
        ]
    found = chardet.detect(
        data, max_bytes=len(data), prefer_superset=True, include_encodings=fitting
    )
    return found["encoding"]


def _is_garbled(data: bytes, encoding: str) -> bool:
    return bool(_GARBLED.search(data[:_SAMPLE].decode(encoding, "replace")))


def encode(text: str, original: Decoded) -> bytes:
    """The text in the original's encoding if that can hold it, else as UTF-8 with its mark."""
    if original.big_endian:  # Python would write UTF-16 in this machine's byte order
        return BOM_UTF16_BE + text.encode("utf-16-be")
    try:
        return text.encode(original.encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")
