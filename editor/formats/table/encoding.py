"""Bytes to text and back, for files that do not declare their encoding."""

import math
from dataclasses import dataclass

from charset_normalizer import CharsetMatch, from_bytes

from editor.formats import rules
from editor.formats.protocol import FormatError

_BOM = "\ufeff"
# What spreadsheets save, commonest first. Rarer code pages would only win by chance.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "gb18030", "cp949", "cp950", "euc_jp", "koi8_r", "mac_roman"),
]


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    bom: str


def decode(data: bytes) -> Decoded:
    # No threshold: a table of codes and symbols looks like noise, and is text all the same.
    matches = from_bytes(
        data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    match = min(matches, key=_rank, default=None)
    if match is None:
        raise FormatError("The file is not text. Save it from your spreadsheet as CSV UTF-8.")
    text, encoding = str(match).removeprefix(_BOM), _commonest(match)
    rules.check_characters(text)
    if encoding in {"utf_16", "utf_32"}:  # Python would write these in the machine's byte order
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return Decoded(text, encoding, _BOM if match.bom else "")


def encode(text: str, original: Decoded) -> bytes:
    """The text in the original's encoding if that can hold it, else as Excel's own UTF-8."""
    try:
        return (original.bom + text).encode(original.encoding)
    except UnicodeEncodeError:
        return (_BOM + text).encode()


def _rank(match: CharsetMatch) -> tuple[bool, float, int]:
    """Valid UTF-8 first, then the cleanest reading, then the commonest encoding.

    The library breaks ties by guessing one language, which a bilingual table defeats: it reads
    the "ñ" of an English-Spanish file as Polish "ń".
    """
    encoding = _commonest(match)
    is_utf8 = encoding in {"ascii", "utf_8"} and "\0" not in str(match)
    return not is_utf8, match.chaos, _ENCODINGS.index(encoding)


def _commonest(match: CharsetMatch) -> str:
    return min(match.could_be_from_charset, key=_ENCODINGS.index)
