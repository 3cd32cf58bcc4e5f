"""How ambiguous the source's words are, and how they align with the draft's."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from scoring import syntax
from scoring.rows import Row
from scoring.signals.protocol import Columns, Evidence, hashed, mean
from scoring.signals.word_links import LinkingSignal, Links
from scoring.values import Floats, Indices

_LIKELY, _POSSIBLE, _LINKED, _FLOOR = 0.2, 0.01, 0.05, 1e-4
_SHAPES = ("unaligned", "one_to_one", "one_to_many", "many_to_one", "many_to_many")


class Alignment(LinkingSignal):
    segment_names = ("translations", "weighted_translations", "ibm1", *_SHAPES)
    word_names = (
        "source_word_id", "source_left_id", "source_right_id", "source_frequency", "senses",
    )  # fmt: skip

    def evidence(self, row: Row) -> Evidence:
        links, source = self.links(row), ["", *row.source_words.folded, ""]
        likely, possible, senses = self._ambiguity
        counts = self.by_stem(self.tables_["source_counts"], links.source)
        partners = _partners(links)
        return Evidence(
            (
                mean(self.by_stem(likely, links.source[1:])),
                mean((self.by_stem(possible, links.source) / (counts + 1))[1:]),
                np.exp(mean(np.log(links.forward[:, 1:].max(axis=0) + _FLOOR))),
                *_shapes(links.mutual[1:, 1:] > _LINKED),
            ),
            (
                *([hashed(source[at and at + step]) for at in partners] for step in (0, -1, 1)),
                np.log1p(counts[partners]),
                self.by_stem(senses, links.draft[1:]),
            ),
        )

    @cached_property
    def _ambiguity(self) -> list[NDArray[Any]]:
        """By stem: its likely and its possible translations, and what it may translate."""
        source, target, chances = self.entries
        kinds = ((source, 0, _LIKELY), (source, 0, _POSSIBLE), (target, 1, _LINKED))
        size = len(self.stems_) + 1
        return [np.bincount(ids, chances[:, way] > least, size) for ids, way, least in kinds]


class AlignedTags(LinkingSignal):
    """The part of speech of the source word that each draft word translates."""

    word_names = ("tag_id",)

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        syntax.require(self.resources.language("source"))
        return super().fit(rows)

    def measure(self, rows: Sequence[Row]) -> Columns:
        syntax.tag([row.source_words for row in rows], self.resources.language("source"))
        return super().measure(rows)

    def evidence(self, row: Row) -> Evidence:
        tags = ["", *syntax.tag([row.source_words], self.resources.language("source"))[0]]
        return Evidence(words=([hashed(tags[at]) for at in _partners(self.links(row))],))


def _partners(links: Links) -> Indices:
    """For each draft word, the place of its source word, from 1. It is 0 if there is none."""
    strengths = links.mutual[:, 1:]
    strengths[0] = _LINKED / 5
    return np.asarray(strengths.argmax(axis=0))


def _shapes(linked: NDArray[np.bool_]) -> list[float]:
    """The share of source words in each kind of alignment."""
    targets = linked.sum(axis=1)
    shared = (linked & (linked.sum(axis=0) > 1)).any(axis=1)
    kinds = np.where(targets == 0, 0, 1 + (targets > 1) + 2 * shared)
    return list(np.bincount(kinds, minlength=len(_SHAPES)) / max(len(kinds), 1))
