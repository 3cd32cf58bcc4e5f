"""The one tokeniser: text to words with their character offsets, in any language.

It needs no language code, so a text has the same words wherever it is met. Scripts written without
spaces are split into characters, which is how TER is usually counted for them.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import regex

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d\u00ad]--{_UNSPACED}]"
_WORD = "|".join(
    [
        r"(?:\p{L}{1,2}\.){2,}(?!\p{L})",  # e.g.  U.S.
        rf"{_LETTER}+(?:(?:[-.]|(?<=\d),(?=\d)){_LETTER}+)*",  # well-known  1,000.5
        rf"(?<={_LETTER})['’]{_LETTER}+",  # the 's of "son's"
        r"\.{2,}",
        r"\X",  # any other character, with its combining marks
    ]
)
_COUNTED = regex.compile(rf"{_LETTER}+(?:[-.,'’]{_LETTER}+)*|[{_UNSPACED}&&\p{{L}}]", regex.V1)
_GREEK = str.maketrans("άέήίόύώΐΰς\u037e\u0387", "αεηιουωϊϋσ;·")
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
        return [form.lower().translate(_GREEK) for form in self.forms]

    @cached_property
    def analyses(self) -> dict[str, Any]:
        """Where a parser leaves what it found, so that a text is parsed once."""
        return {}


@cache
def _tokenizer() -> "Tokenizer":
    # spaCy takes a second to import, which callers that never tokenise should not pay.
    from spacy.tokenizer import Tokenizer  # noqa: PLC0415
    from spacy.vocab import Vocab  # noqa: PLC0415

    return Tokenizer(
        Vocab(),
        infix_finditer=regex.compile(_WORD, regex.V1).finditer,
        url_match=regex.compile(r"https?://[!-~]*[\w/]$", regex.ASCII).match,
        prefix_search=regex.compile(r"^[(\[<\"'“„«](?=https?://)").search,
        suffix_search=regex.compile(r"(?r)(?<=^https?://\S+)[.,;:!?)\]>\"'”“»]$").search,
    )


def split_words(text: str) -> Words:
    """Split `text` into words and punctuation marks. Spaces and invisible marks are neither."""
    found = [(token.text, token.idx) for token in _tokenizer()(text)]
    found = [(form, at) for form, at in found if form.isalnum() or not _INVISIBLE.fullmatch(form)]
    return Words(
        text,
        forms=tuple(form for form, _ in found),
        spans=tuple((at, at + len(form)) for form, at in found),
    )


def count_words(text: str) -> int:
    """Words as a quote counts them: no punctuation, and each character of an unspaced script."""
    return len(_COUNTED.findall(text))
