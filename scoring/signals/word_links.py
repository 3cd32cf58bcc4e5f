"""An IBM-1 lexicon over stems, and the links that it finds between a source and a draft."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from scoring.rows import Row
from scoring.signals import ibm1
from scoring.signals.protocol import ArraySignal, RowSignal
from scoring.signals.textual import TextualSignal
from scoring.values import Floats
from scoring.vocabulary import STEM_LETTERS

MOST_PAIRS = 30_000  # the newest: each costs about 30 kB while the lexicon is estimated
UNKNOWN = 2**31 - 1
_LONGEST_LEARNT = 120  # a longer pair costs its length squared and teaches little
_ALIKE = 0.7


class Links(NamedTuple):
    """Matrices of source words by draft words. Line and column 0 are the empty word."""

    source: ibm1.Ids
    draft: ibm1.Ids
    forward: Floats  # p(draft word | source word)
    backward: Floats
    spelling: Floats

    @property
    def mutual(self) -> Floats:
        return np.asarray(np.sqrt(self.forward * self.backward))


class LinkingSignal(TextualSignal, ArraySignal, RowSignal):
    """A signal that rests on the lexicon."""

    file_name = "lexicon"

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        pairs = self.pairs(rows)
        stems = sorted({word[:STEM_LETTERS] for pair in pairs for side in pair for word in side})
        self._number(stems)
        numbered = [(self.ids(source), self.ids(target)) for source, target in pairs]
        keys, links = ibm1.estimate(numbered)
        counts = np.bincount(np.concatenate([s for s, _ in numbered]), minlength=len(stems) + 1)
        self.tables_ = {"keys": keys, "links": links, "source_counts": counts}
        return self

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / "stems.json").write_text(json.dumps(list(self.stems_)))

    def load(self, folder: Path) -> Self:
        self._number(json.loads((folder / "stems.json").read_text()))
        return super().load(folder)

    def pairs(self, rows: Sequence[Row]) -> list[tuple[list[str], list[str]]]:
        found = [
            (source.folded[:_LONGEST_LEARNT], target.folded[:_LONGEST_LEARNT])
            for source, target in self.text(rows).parallel[-MOST_PAIRS:]
            if source and target
        ]
        if not found:
            raise self.missing()
        return found

    def ids(self, words: Sequence[str]) -> ibm1.Ids:
        """They start with the empty word."""
        ids = (self.stems_.get(word[:STEM_LETTERS], UNKNOWN) for word in words)
        return np.array([ibm1.NULL, *ids])

    def links(self, row: Row) -> Links:
        source, draft = row.source_words.folded, row.draft_words.folded
        source_ids, draft_ids, known = self.ids(source), self.ids(draft), self.tables_["keys"]
        keys = ibm1.link_keys(source_ids, draft_ids)
        at = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        links = self.tables_["links"][at] * (known[at] == keys)[..., None]
        # Names and cognates need no lexicon: their spelling links them.
        spelling = cdist(["", *source], ["", *draft], scorer=Indel.normalized_similarity)
        alike = np.where(spelling > _ALIKE, spelling / 2, 0)
        forward, backward = np.maximum(links[..., 0], alike), np.maximum(links[..., 1], alike)
        return Links(source_ids, draft_ids, forward, backward, spelling)

    @cached_property
    def entries(self) -> tuple[ibm1.Ids, ibm1.Ids, Floats]:
        """Each link between two real words: its source, its target, and both probabilities."""
        source, target = self.tables_["keys"] >> 32, self.tables_["keys"] & 0xFFFFFFFF
        real = (source != ibm1.NULL) & (target != ibm1.NULL)
        return source[real], target[real], self.tables_["links"][real]

    def by_stem(self, values: Floats, ids: ibm1.Ids) -> Floats:
        """Each word's entry in a table over all stems, or 0 if it is unknown."""
        return np.where(ids == UNKNOWN, 0, values[np.minimum(ids, len(values) - 1)])

    def _number(self, stems: list[str]) -> None:
        self.stems_ = {stem: number for number, stem in enumerate(stems, ibm1.NULL + 1)}
