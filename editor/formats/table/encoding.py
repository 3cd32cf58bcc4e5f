"""Bytes to text and back, for files that do not declare their encoding."""

import math
from dataclasses import dataclass

from charset_normalizer import from_bytes

from editor.formats import rules
from editor.formats.protocol import FormatError

_BOM = "\ufeff"
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# What spreadsheets save. Rarer code pages would only win on short files, by chance.
_LEGACY = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "cp949", "cp950", "gb18030", "euc_jp", "koi8_r", "mac_roman"),
]


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    bom: str


def decode(data: bytes) -> Decoded:
    # No threshold: a table of codes and symbols looks like noise, and is text all the same.
    matches = from_bytes(
        data, threshold=math.inf, cp_isolation=_UNICODE + _LEGACY, preemptive_behaviour=False
    )
    match = matches.best()
    if match is None:
        raise FormatError("The file is not text. Save it from your spreadsheet as CSV UTF-8.")
    text, encoding = str(match).removeprefix(_BOM), match.encoding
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
