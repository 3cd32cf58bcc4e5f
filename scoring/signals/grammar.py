"""Parts of speech and dependency relations, from trained spaCy pipelines."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from scoring import syntax
from scoring.labels import capped_rate, count_edits
from scoring.resources import SIDES
from scoring.rows import Row
from scoring.signals.counts import compared, compared_names
from scoring.signals.protocol import Columns, Signal, hashed, of_segments, words_of
from scoring.values import Floats

_CLASSES = {"verbs": ("VERB", "AUX"), "nouns": ("NOUN", "PROPN"), "adjectives": ("ADJ",)}
_LONGEST_SHIFTED = 25  # tags repeat so much that TER's search for shifts is slow past this


class Tags(Signal):
    """How the two sides' parts of speech compare."""

    segment_names = (*compared_names(list(_CLASSES)), "ter")

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        for side in SIDES:
            syntax.require(self.resources.language(side))
        return self

    def measure(self, rows: Sequence[Row]) -> Columns:
        sides = [
            syntax.tag([words_of(row, side) for row in rows], self.resources.language(side))
            for side in SIDES
        ]
        counts = (
            np.array([[sum(map(row.count, kind)) for kind in _CLASSES.values()] for row in side])
            for side in sides
        )
        ter = [
            capped_rate(count_edits(draft, source, _LONGEST_SHIFTED), len(source))
            for source, draft in zip(*sides, strict=True)
        ]
        return of_segments(np.column_stack([compared(rows, *counts), ter]), rows)


class WordSyntax(Signal):
    """Each draft word's place in its dependency parse."""

    word_names = ("tag_id", "relation_id", "depth", "unattached", "is_name")

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        syntax.require(self.resources.language("target"))
        return self

    def measure(self, rows: Sequence[Row]) -> Columns:
        parses = syntax.parse([row.draft_words for row in rows], self.resources.language("target"))
        words = [
            (hashed(tag), hashed(relation), _depth(heads, at), relation == "dep", tag == "PROPN")
            for tags, heads, relations in parses
            for at, (tag, relation) in enumerate(zip(tags, relations, strict=True))
        ]
        found = np.array(words, dtype=float).reshape(-1, len(self.word_names))
        return of_segments(np.empty((len(rows), 0)), rows)._replace(words=found)


def _depth(heads: list[int], at: int) -> int:
    depth = 0
    while heads[at] != at:
        at, depth = heads[at], depth + 1
    return depth
