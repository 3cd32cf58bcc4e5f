"""Counts of tokens and signs on both sides, and the ways in which the papers compare them."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from scoring.numbers import find_numbers
from scoring.published import SIGNS
from scoring.resources import SIDES, Side
from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal, mean, of_segments, words_of
from scoring.values import Floats
from scoring.vocabulary import stop_words
from scoring.words import Words

_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_QUOTES = '"“”„«»'
_GREEK_SIGNS = str.maketrans(";\u037e·\u0387", "??;;")


def _among(signs: str) -> Callable[[Words], float]:
    return lambda words: sum(form in signs for form in words.forms)


def _where(test: Callable[[str], bool]) -> Callable[[Words], float]:
    return lambda words: sum(map(test, words.forms))


_COUNTERS: dict[str, Callable[[Words], float]] = {
    "tokens": len,
    "characters": lambda words: len(words.text),
    "token_length": lambda words: mean([len(form) for form in words.forms]),
    "word_length": lambda words: mean([len(form) for form in words.forms if form[0].isalpha()]),
    "occurrences": lambda words: len(words) / max(len(set(words.folded)), 1),
    "capitals": lambda words: sum(map(str.isupper, words.text)),
    "punctuation": _where(lambda form: not form[-1].isalnum()),
    "numbers": _where(lambda form: form[0].isdigit()),
    "open_brackets": lambda w: sum(abs(w.text.count(a) - w.text.count(b)) for a, b in _BRACKETS),
    "open_quote": lambda words: _among(_QUOTES)(words) % 2,
    "opening_parentheses": _among("("),
    "closing_parentheses": _among(")"),
    "strong_punctuation": _among(".!?。！？"),
    "weak_punctuation": _among(",;:·，；："),
    "ellipses": _where(lambda form: form == "…" or form.startswith("..")),
    "hyphens": _among("-–—"),
    "single_quotes": _among("'‘’"),
    "double_quotes": _among(_QUOTES),
    "apostrophe_s": _where(lambda form: form in ("'s", "’s")),
    "short_words": _where(lambda form: form.isalpha() and len(form) <= 3),
    "long_words": _where(lambda form: form.isalpha() and len(form) > 3),
    # As subtitles mark a new speaker, and a sentence that runs across cues.
    "speaker_turns": lambda words: sum(line.startswith("-") for line in words.text.splitlines()),
    "continues": lambda words: words.text.rstrip().endswith(("...", "…", "-", ",")),
    "continued": lambda words: words.text.startswith(("...", "…")) or words.text[:1].islower(),
}


def compared_names(things: Sequence[str]) -> tuple[str, ...]:
    ways = ("source", "draft", "source_share", "draft_share", "ratio", "gap", "squared_gap")
    return tuple(f"{thing}_{way}" for way in ways for thing in things)


def compared(rows: Sequence[Row], source: Floats, draft: Floats) -> Floats:
    """The columns that `compared_names` names, from each side's counts."""
    source_size, draft_size = _sizes(rows, "source"), _sizes(rows, "target")
    ratio, gap = (source + 1) / (draft + 1), np.abs(source - draft)
    return np.hstack([source, draft, source / source_size, draft / draft_size, ratio, gap, gap**2])


def _sizes(rows: Sequence[Row], side: Side) -> Floats:
    return np.array([[max(len(words_of(row, side)), 1)] for row in rows], dtype=float)


class Counts(Signal):
    segment_names = (
        *compared_names(list(_COUNTERS)),
        *(
            f"{sign}_{way}"
            for way in ("mismatch", "by_word", "by_character")
            for sign in (*SIGNS, "all_signs", "number")
        ),
        "thrice_as_long",
    )

    def measure(self, rows: Sequence[Row]) -> Columns:
        source, draft = (
            np.array([[count(words_of(row, side)) for count in _COUNTERS.values()] for row in rows])
            for side in SIDES
        )
        mismatches = np.array([self._mismatches(row) for row in rows], dtype=float)
        characters = np.array([[max(len(row.draft), 1)] for row in rows])
        letters = [list(_COUNTERS).index(name) for name in ("short_words", "long_words")]
        columns = (
            compared(rows, source, draft),
            mismatches,
            mismatches / _sizes(rows, "target"),
            mismatches / characters,
            draft[:, letters].sum(axis=1) > 3 * source[:, letters].sum(axis=1),
        )
        return of_segments(np.column_stack(columns), rows)

    def _mismatches(self, row: Row) -> list[int]:
        # Greek writes a question mark as ";", and a semicolon as a raised dot.
        source, draft = (
            Counter(text.translate(_GREEK_SIGNS) if self.resources.language(side) == "el" else text)
            for side, text in zip(SIDES, (row.source, row.draft), strict=True)
        )
        signs = [abs(source[sign] - draft[sign]) for sign in SIGNS.values()]
        wanted, found = find_numbers(row.source), find_numbers(row.draft)
        return [*signs, sum(signs), (wanted - found).total() + (found - wanted).total()]


class StopWords(Signal):
    segment_names = compared_names(["stop_words"])
    word_names = ("is_stop_word",)

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        self.lists_ = {side: stop_words(self.resources.language(side)) for side in SIDES}
        return self

    def load(self, folder: Path) -> Self:
        return self.fit([])

    def measure(self, rows: Sequence[Row]) -> Columns:
        source, draft = (
            [[word in self.lists_[side] for word in words_of(row, side).folded] for row in rows]
            for side in SIDES
        )
        counts = (np.array([[sum(row)] for row in side], dtype=float) for side in (source, draft))
        words = np.array([flag for row in draft for flag in row], dtype=float)[:, None]
        return of_segments(compared(rows, *counts), rows)._replace(words=words)
