"""Counts and mismatches that need no resources."""

import math
from collections import Counter
from itertools import pairwise

from rapidfuzz.distance import Indel

from scoring.numbers import find_numbers
from scoring.rows import Row
from scoring.signals.protocol import Evidence, RowSignal, mean


class Surface(RowSignal):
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

    def evidence(self, row: Row) -> Evidence:
        source, draft = row.source_words.folded, row.draft_words.folded
        in_source, source_starts = set(source), {word[:4] for word in source}
        counts, bigrams = Counter(draft), Counter(pairwise(draft))
        marks = [not word[0].isalnum() for word in draft]
        source_marks = Counter(word for word in source if not word[0].isalnum())
        draft_marks = Counter(word for word, mark in zip(draft, marks, strict=True) if mark)
        source_numbers, draft_numbers = find_numbers(row.source), find_numbers(row.draft)
        names = [word.lower() for word in row.source_words.forms[1:] if word[0].isupper()]
        capitals = [word[0].isupper() for word in row.draft_words.forms]
        copied = [word in in_source for word in draft]
        in_loop = [bigrams[pair] > 1 for pair in pairwise(["", *draft])]
        character_ratio = math.log((len(row.draft) + 1) / (len(row.source) + 1))
        segment = (
            math.log1p(len(source)),
            math.log1p(len(draft)),
            math.log((len(draft) + 1) / (len(source) + 1)),
            character_ratio,
            abs(character_ratio),
            len(row.source) / (len(source) + 1),
            len(row.draft) / (len(draft) + 1),
            _mismatch(source_marks, draft_marks),
            source_marks.total() / (len(source) + 1),
            _mismatch(source_numbers, draft_numbers),
            math.log1p(source_numbers.total()),
            len(names) / (len(source) + 1),
            mean(capitals),
            mean([name in counts for name in names]),
            mean([same and not mark for same, mark in zip(copied, marks, strict=True)]),
            Indel.normalized_similarity(row.source.lower(), row.draft.lower()),
            (len(source) - len(in_source)) / (len(source) + 1),
            (len(draft) - len(counts)) / (len(draft) + 1),
            mean(in_loop),
        )
        words = (
            [math.log(len(word)) for word in draft],
            [at / len(draft) for at in range(len(draft))],
            marks,
            [word[0].isdigit() for word in draft],
            capitals,
            copied,
            [word[:4] in source_starts for word in draft],
            [math.log(counts[word]) for word in draft],
            in_loop,
        )
        inner = [0] * len(draft)
        return Evidence(segment, words, ([1, *inner], [*inner, 1]))


def _mismatch(first: Counter[str], second: Counter[str]) -> float:
    return math.log1p((first - second).total() + (second - first).total())
