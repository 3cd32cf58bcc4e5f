"""The one tokeniser: text to words with their character offsets, in any language.

It needs no language code, so a text has the same words wherever it is met. Scripts written without
spaces are split into characters, which is how TER is usually counted for them.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from typing import Any

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
# The commonest letters come first, which spares looking up their script.
_LETTER = rf"[a-z[[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d\u00ad]--{_UNSPACED}]]"
_SPACE = r"\s\x1c-\x1f"
_BEFORE_ADDRESS = rf"(?<![^{_SPACE}])[(\[<\"'“„«]?"
_AFTER_ADDRESS = rf"[.,;:!?)\]>\"'”“»]{{,20}}(?![^{_SPACE}])"
_KINDS = (
    # A web address that stands alone, but for brackets and punctuation.
    rf"http(?<={_BEFORE_ADDRESS}http)s?://[!-~]*[0-9A-Za-z_/](?={_AFTER_ADDRESS})",
    r"(?:\p{L}{1,2}\.){2,}(?!\p{L})",  # e.g.  U.S.
    rf"{_LETTER}+(?:(?:[-.]|(?<=\d),(?=\d)){_LETTER}+)*",  # well-known  1,000.5
    rf"['’](?<={_LETTER}.){_LETTER}+",  # the 's of "son's"
    rf"\.(?={_AFTER_ADDRESS})(?<={_BEFORE_ADDRESS}https?://[^{_SPACE}]+\.)",  # an address ends
    r"\.{2,}",
    r"\X",  # any other character, with its combining marks
)
_WORD = regex.compile(rf"(?![{_SPACE}])({'|'.join(_KINDS)})", regex.V1)
_COUNTED = regex.compile(rf"{_LETTER}+(?:[-.,'’]{_LETTER}+)*|[{_UNSPACED}&&\p{{L}}]", regex.V1)
_GREEK = tuple(zip("άέήίόύώΐΰς\u037e\u0387", "αεηιουωϊϋσ;·", strict=True))
_INVISIBLE = regex.compile(r"[\s\p{Cf}\p{Cc}]+")


@dataclass(frozen=True)
class Words:
    """A text's words, and where each starts and ends in it, in code points."""

    text: str
    forms: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def folded(self) -> list[str]:
        """In lower case, and without the Greek accents that capitals lose."""
        text = "\n".join(self.forms).lower()
        for accented, plain in _GREEK:
            text = text.replace(accented, plain)
        return text.split("\n") if self.forms else []

    @cached_property
    def analyses(self) -> dict[str, Any]:
        """Where a parser leaves what it found, so that a text is parsed once."""
        return {}


def split_words(text: str) -> Words:
    """Split `text` into words and punctuation marks. Spaces and invisible marks are neither."""
    parts = _WORD.split(text, concurrent=False)  # words, in turn with what lies between them
    forms, ends = parts[1::2], list(accumulate(map(len, parts)))
    spans = zip(ends[::2], ends[1::2], strict=False)
    visible = [form.isprintable() or not _INVISIBLE.fullmatch(form) for form in forms]
    return Words(text, tuple(compress(forms, visible)), tuple(compress(spans, visible)))


def count_words(text: str) -> int:
    """Words as a quote counts them: no punctuation, and each character of an unspaced script."""
    return len(_COUNTED.findall(text))
