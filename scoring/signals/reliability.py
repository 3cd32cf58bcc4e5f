"""The two reliability measures of Sumita et al.: by similar sentences, and by aligned words.

There is no thesaurus, so semantic classes are induced from the lexicon: words of either language
share a class if their likeliest translations lead to the same source word.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from scoring.errors import MissingResourceError
from scoring.resources import SIDES, Side
from scoring.rows import Row
from scoring.signals.protocol import Evidence, hashed, mean
from scoring.signals.word_links import LinkingSignal
from scoring.values import Floats, Indices
from scoring.vocabulary import STEM_LETTERS, stop_words
from scoring.words import split_words

_SIMILAR, _LINKED, _TIE_BREAK, _MOST_ORDERED = 10, 0.05, 1e-3, 100
_BY_GLOSSARY, _BY_CLASS = 3.0, 2.0  # a link by the lexicon is as strong as its probability
_FIRST_CODE, _CODES = 0x10000, 0x100000  # classes are spelled as characters, which compare quickly


class Reliability(LinkingSignal):
    segment_names = (
        "sentence_measure", "source_distance", "alignment_measure", "link_strength", "link_order",
    )  # fmt: skip
    word_names = ("link_strength",)

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        super().fit(rows)
        self.tables_ |= self._classes()
        self.glossary_ = [
            [_stems(split_words(term).folded) for term in pair] for pair in self.resources.glossary
        ]
        self.examples_ = [
            [self._sequence(pair[at], side) for pair in self.pairs(rows)]
            for at, side in enumerate(SIDES)
        ]
        return self

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / "examples.json").write_text(json.dumps([self.glossary_, self.examples_]))

    def load(self, folder: Path) -> Self:
        self.glossary_, self.examples_ = json.loads((folder / "examples.json").read_text())
        return super().load(folder)

    def evidence(self, row: Row) -> Evidence:
        source, draft = row.source_words.folded, row.draft_words.folded
        links = self._align(row)
        content = len(self._content(source, "source")) + len(self._content(draft, "target"))
        tanimoto = len(links) / (content - len(links)) if content else 1.0
        strength = mean(list(links.values())) / _BY_GLOSSARY
        pairs = combinations(sorted(links)[:_MOST_ORDERED], 2)
        order = mean([first[1] < second[1] for first, second in pairs])
        aligned = tanimoto + _TIE_BREAK * (strength + order)

        sources, targets = self.examples_
        scorer, own = Levenshtein.normalized_distance, self._sequence(draft, "target")
        similar = extract(self._sequence(source, "source"), sources, scorer=scorer, limit=_SIMILAR)
        distance = min(scorer(own, targets[at]) for _, _, at in similar)
        by_word = {at: value for (_, at), value in links.items()}
        return Evidence(
            (distance - _TIE_BREAK * aligned, similar[0][1], aligned, strength, order),
            ([by_word.get(at, 0) for at in range(len(draft))],),
        )

    def _classes(self) -> dict[str, Indices]:
        source, target, chances = self.entries
        weakest_first = chances.prod(axis=1).argsort()  # so that the strongest is written last
        to_target, to_source = np.zeros((2, len(self.stems_) + 1), dtype=np.intp)
        to_target[source[weakest_first]] = target[weakest_first]
        to_source[target[weakest_first]] = source[weakest_first]
        return {"source_classes": to_source[to_target], "target_classes": to_source.copy()}

    def _content(self, words: Sequence[str], side: Side) -> list[int]:
        """Where the content words are. With no stop words for a language, all words are."""
        stops = frozenset[str]()
        with suppress(MissingResourceError):
            stops = stop_words(self.resources.language(side))
        return [at for at, word in enumerate(words) if word[0].isalnum() and word not in stops]

    def _classes_of(self, words: Sequence[str], side: Side) -> list[int]:
        """An unknown word is a class of its own, which a name shares with its copy."""
        known = self.by_stem(self.tables_[f"{side}_classes"], self.ids(words)[1:]).tolist()
        return [int(n) or hashed(stem) for n, stem in zip(known, _stems(words), strict=True)]

    def _sequence(self, words: Sequence[str], side: Side) -> str:
        classes = self._classes_of(words, side)
        return "".join(chr(_FIRST_CODE + classes[at] % _CODES) for at in self._content(words, side))

    def _align(self, row: Row) -> dict[tuple[int, int], float]:
        """Content words, one to one: by glossary, then by class, then by the lexicon."""
        source, draft = row.source_words.folded, row.draft_words.folded
        strengths = self.links(row).mutual[1:, 1:]
        classes = self._classes_of(source, "source"), self._classes_of(draft, "target")
        strengths[np.equal.outer(*classes)] = _BY_CLASS
        stems = _stems(source), _stems(draft)
        present = set(stems[0])
        for term, translation in self.glossary_:
            if present.issuperset(term):
                strengths[np.outer(np.isin(stems[0], term), np.isin(stems[1], translation))] = (
                    _BY_GLOSSARY
                )
        free = set(self._content(source, "source")), set(self._content(draft, "target"))
        links = {}
        found = np.argwhere(strengths > _LINKED).tolist()
        for at, to in sorted(found, key=lambda pair: -strengths[pair[0], pair[1]]):
            if at in free[0] and to in free[1]:
                links[at, to] = float(strengths[at, to])
                free[0].remove(at)
                free[1].remove(to)
        return links


def _stems(words: Iterable[str]) -> list[str]:
    return [word[:STEM_LETTERS] for word in words]
