"""Finding a glossary's terms in a text, in their inflected forms, with no dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from editor.formats import tags
from editor.texts import any_spelling, folded

_KEY_LENGTH, _SHORT = 4, 3
_LETTER = r"[\p{Lu}\p{Ll}\p{N}\p{M}]"
_BETWEEN = regex.compile(r"[\s\-‐‑]+")
_VOWEL = regex.compile(r"[aeiouyăâаеиоуыэюяьйαεηιουωςάέήίόύώ]{1,2}$", regex.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Term:
    """A required or forbidden translation. One forbidden with no source is forbidden everywhere."""

    source: str
    target: str
    forbidden: bool = False
    note: str = ""


class Hit(NamedTuple):
    term: Term
    start: int
    end: int


class Glossary:
    """Terms, indexed by their first letters so that a large glossary costs little more."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self._by_source: dict[str, list[Term]] = defaultdict(list)
        self._banned: dict[str, list[Term]] = defaultdict(list)
        for term in terms:
            index = self._by_source if term.source else self._banned
            index[_stems(term.source or term.target)[0][:_KEY_LENGTH]].append(term)
        self.in_source = lru_cache(maxsize=256)(self._in_source)  # several checks ask in turn

    def _in_source(self, source: str) -> list[Hit]:
        """The terms that apply, in order. Of "power" and "power supply", only the longer does."""
        terms = _candidates(self._by_source, source)
        hits = [hit for term in terms for hit in _find(term, term.source, source)]
        kept: list[Hit] = []
        for hit in sorted(hits, key=lambda hit: (hit.start, -hit.end, hit.term.target)):
            if not kept or hit.end > kept[-1].end or hit[1:] == kept[-1][1:]:
                kept.append(hit)
        return kept

    def unmet(self, source: str, target: str) -> dict[str, list[str]]:
        """The source terms that have none of their required translations in the target."""
        allowed: dict[str, dict[str, None]] = defaultdict(dict)
        spellings: dict[str, str] = {}
        for term, _, _ in self.in_source(source):
            if not term.forbidden:
                spelling = spellings.setdefault(term.source.casefold(), term.source)
                allowed[spelling][term.target] = None
        return {
            term: list(targets)
            for term, targets in allowed.items()
            if not any(
                _pattern(each, in_compounds=True).search(tags.plain(target)) for each in targets
            )
        }

    def forbidden(self, source: str, target: str) -> list[Hit]:
        """Where the target has a forbidden term, other than as part of a required one."""
        applying = list(dict.fromkeys(hit.term for hit in self.in_source(source)))
        terms = [*applying, *_candidates(self._banned, target)]
        if not any(term.forbidden for term in terms):
            return []
        hits = [hit for term in terms for hit in _find(term, term.target, target)]
        required = [hit for hit in hits if not hit.term.forbidden]
        return [
            hit
            for hit in hits
            if hit.term.forbidden and not any(_outweighs(other, hit) for other in required)
        ]


def _outweighs(required: Hit, hit: Hit) -> bool:
    """Whether the words of a forbidden hit are better read as a required term."""
    if required[1:] != hit[1:]:
        return required.start <= hit.start and hit.end <= required.end
    good, bad = (abs(hit.end - hit.start - len(each.term.target)) for each in (required, hit))
    return good < bad


def _candidates(index: dict[str, list[Term]], text: str) -> list[Term]:
    if not index:
        return []
    text = _loosely(text)
    sizes = range(1, _KEY_LENGTH + 1)
    keys = {text[at : at + size] for size in sizes for at in range(len(text))}
    terms = (term for key in sorted(keys & index.keys()) for term in index[key])
    return [t for t in terms if all(map(text.__contains__, _stems(t.source or t.target)))]


def _loosely(text: str) -> str:
    """Folded, with every Turkish I alike: case folding keeps them apart, and a pattern does not."""
    return folded(text).replace("ı", "i").replace("\u0307", "")


def _find(term: Term, words: str, text: str) -> Iterator[Hit]:
    return (Hit(term, *found.span()) for found in _pattern(words).finditer(tags.masked(text)))


def _stem(word: str) -> str:
    stem = _VOWEL.sub("", word)
    return stem if len(stem) > _SHORT else word


@lru_cache(maxsize=2**17)
def _stems(words: str) -> list[str]:
    return [_loosely(_stem(word)) for word in _BETWEEN.split(words) if word] or [_loosely(words)]


@lru_cache(maxsize=2**16)
def _pattern(words: str, in_compounds: bool = False) -> regex.Pattern[str]:
    """Each word may take an ending, and in a script without letter case any affix."""
    parts = []
    for word in filter(None, _BETWEEN.split(words)):
        if word.upper() == word.lower():
            ending = ""
        else:
            ending = "[sS]?" if len(word) <= _SHORT else r"[\p{L}\p{M}]{0,3}"
        # Ignoring case in the whole pattern makes it ten times as slow to compile. Without the
        # branch that never matches, a word that starts with a ligature such as "ﬁ" is skipped.
        parts.append(f"(?fi:{any_spelling(_stem(word))}|(?!)){ending}")
    pattern = rf"[\s\-‐‑{tags.OPEN}]+".join(parts) or regex.escape(words)
    if not (in_compounds and len(words) > _SHORT):
        starts, ends = (bool(regex.match(_LETTER, sign)) for sign in (words[0], words[-1]))
        pattern = f"(?<!{_LETTER})" * starts + pattern + f"(?!{_LETTER})" * ends
    return regex.compile(pattern, cache_pattern=False)
