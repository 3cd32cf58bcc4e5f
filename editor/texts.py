"""Comparing and searching users' texts."""

import hashlib
import json
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable

import regex

from editor.formats import tags

_WIDE = re.compile("[\U00010000-\U0010ffff]")


def digest(*texts: str) -> str:
    return hashlib.blake2b(json.dumps(texts).encode(), digest_size=16).hexdigest()


def folded(text: str) -> str:
    """Without tags, letter case, or differences in spacing or in how accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", tags.plain(text).casefold()).split())


def any_spelling(text: str) -> str:
    """A pattern for this text, however its accents are encoded."""
    spellings = {text, *(unicodedata.normalize(form, text) for form in ("NFC", "NFD"))}
    return f"(?:{'|'.join(map(regex.escape, spellings))})"


def searcher(query: str, match_case: bool = False, whole_word: bool = False) -> regex.Pattern[str]:
    """Finds the query as text, never as a pattern."""
    pattern = rf"{any_spelling(query)}(?!\p{{M}})"
    return regex.compile(
        rf"(?<!\w){pattern}(?!\w)" if whole_word else pattern, 0 if match_case else regex.IGNORECASE
    )


def browser_offsets(text: str) -> Callable[[int], int]:
    """Converts an offset in code points, as Python counts, to UTF-16 units, as a browser does."""
    wide = [found.start() for found in _WIDE.finditer(text)]
    return lambda offset: offset + bisect_left(wide, offset)
