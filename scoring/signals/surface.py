"""Counts and mismatches that need no resources."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel

from scoring.layout import Layout
from scoring.numbers import find_numbers
from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats, Indices


class Surface(Signal):
    segment_names = (
        "source_words",
        "draft_words",
        "word_ratio",
        "character_ratio",
        "ratio_mismatch",
        "source_word_length",
        "draft_word_length",
        "punctuation_mismatch",
        "source_punctuation",
        "number_mismatch",
        "source_numbers",
        "source_capitals",
        "draft_capitals",
        "capitals_carried_over",
        "words_copied",
        "characters_shared",
        "source_repeats",
        "draft_repeats",
        "repeated_bigrams",
    )
    word_names = (
        "length",
        "position",
        "is_punctuation",
        "has_digit",
        "is_capitalised",
        "in_source",
        "start_in_source",
        "occurrences",
        "repeats_bigram",
    )
    gap_names = ("is_first_gap", "is_last_gap")

    def measure(self, rows: Sequence[Row]) -> Columns:
        layout, sizes = Layout(rows), np.array([len(row.source_words) for row in rows])
        sides = [*(row.source_words for row in rows), *(row.draft_words for row in rows)]
        vocabulary, ids = _numbered(chain.from_iterable(side.folded for side in sides))
        marks = np.array([not word[0].isalnum() for word in vocabulary], dtype=bool)
        # A kind is one word in one row, on either side.
        owners, split = np.append(layout.segments.repeat(sizes), layout.words), sizes.sum()
        _, first, kinds = np.unique(
            ids * len(rows) + owners, return_index=True, return_inverse=True
        )
        in_source, in_draft = (
            np.bincount(s, minlength=len(first)) for s in np.split(kinds, [split])
        )
        starts = _numbered(word[:4] for word in vocabulary)[1][ids] * len(rows) + owners
        draft, draft_kinds = ids[split:], kinds[split:]
        capitals = np.array([word[0].isupper() for row in rows for word in row.draft_words.forms])
        copied, in_loop = in_source[draft_kinds] > 0, _repeats_bigram(draft_kinds)

        def total(of_kinds: Floats) -> Floats:
            return np.asarray(np.bincount(owners[first], of_kinds, len(rows)), dtype=float)

        source_length, draft_length, shared, *numbers, names, carried_over = np.array(
            [_of_texts(row) for row in rows]
        ).T
        character_ratio = np.log((draft_length + 1) / (source_length + 1))
        segments = [
            np.log1p(sizes),
            np.log1p(layout.lengths),
            np.log((layout.lengths + 1) / (sizes + 1)),
            character_ratio,
            np.abs(character_ratio),
            source_length / (sizes + 1),
            draft_length / (layout.lengths + 1),
            np.log1p(total(np.abs(in_source - in_draft) * marks[ids[first]])),
            total(in_source * marks[ids[first]]) / (sizes + 1),
            *numbers,
            names / (sizes + 1),
            layout.mean(capitals),
            carried_over / np.maximum(names, 1),
            layout.mean(copied & ~marks[draft]),
            shared,
            total(np.maximum(in_source - 1, 0)) / (sizes + 1),
            total(np.maximum(in_draft - 1, 0)) / (layout.lengths + 1),
            layout.mean(in_loop),
        ]
        words = [
            np.log([len(word) for word in vocabulary])[draft],
            layout.places / layout.lengths[layout.words],
            marks[draft],
            np.array([word[0].isdigit() for word in vocabulary])[draft],
            capitals,
            copied,
            np.isin(starts[split:], starts[:split]),
            np.log(in_draft[draft_kinds]),
            in_loop,
        ]
        edges = np.diff(layout.gaps, prepend=-1, append=-1) != 0
        gaps = np.column_stack([edges[:-1], edges[1:]]).astype(float)
        return Columns(np.column_stack(segments), np.column_stack(words), gaps)


def _numbered(words: Iterable[str]) -> tuple[list[str], Indices]:
    """The different words, and each word's place among them."""
    places: dict[str, int] = {}
    ids = np.array([places.setdefault(word, len(places)) for word in words], dtype=np.intp)
    return list(places), ids


def _repeats_bigram(kinds: Indices) -> Floats:
    """Whether each word follows the same word elsewhere. No two rows share a kind."""
    pairs = np.append(-1, kinds)[:-1] << 32 | kinds
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    return np.asarray(counts[pair] > 1, dtype=float)


def _of_texts(row: Row) -> tuple[float, ...]:
    """Lengths, characters shared, numbers, and the source's names with how many are kept."""
    wanted, found = find_numbers(row.source), find_numbers(row.draft)
    names = [word.lower() for word in row.source_words.forms[1:] if word[0].isupper()]
    return (
        len(row.source),
        len(row.draft),
        Indel.normalized_similarity(row.source.lower(), row.draft.lower()),
        math.log1p(sum(abs(wanted[number] - found[number]) for number in {*wanted, *found})),
        math.log1p(wanted.total()),
        len(names),
        sum(map(set(row.draft_words.folded).__contains__, names)),
    )
