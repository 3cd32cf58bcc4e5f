"""What other engines' output says of a draft: agreement, a round trip, and its engine's record."""

import json
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from scoring.errors import MissingResourceError
from scoring.labels import label
from scoring.rows import Row
from scoring.signals.protocol import Evidence, RowSignal, mean
from scoring.values import Floats
from scoring.words import split_words

CRITERIA = ("aligned", "same_place", "anywhere", "nearby")
WEIGHTINGS = ("count", "rank", "probability")
_NEARBY, _TEMPERATURE, _ENGINE_PRIOR = 2, 0.1, 10


class _WhereGiven(RowSignal):
    """A signal that only some rows have. The others get its means, and `given` says which."""

    lacking: str

    @abstractmethod
    def given(self, row: Row) -> Evidence | None: ...

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not (found := [evidence for row in rows if (evidence := self.given(row))]):
            raise MissingResourceError(self.lacking)
        words = np.hstack([np.array(each.words, dtype=float, ndmin=2) for each in found])
        self.means_ = [
            np.mean([each.segment for each in found], axis=0).tolist(),
            words.mean(axis=1).tolist() if words.size else [0] * len(self.word_names),
        ]
        return self

    def save(self, folder: Path) -> None:
        (folder / "means.json").write_text(json.dumps(self.means_))

    def load(self, folder: Path) -> Self:
        self.means_ = json.loads((folder / "means.json").read_text())
        return self

    def evidence(self, row: Row) -> Evidence:
        if found := self.given(row):
            return found._replace(segment=(*found.segment, 1))
        segment, words = self.means_
        return Evidence((*segment, 0), [[value] * len(row.draft_words) for value in words])


class Agreement(_WhereGiven):
    """The segment's other drafts stand in for an n-best list, ranked by how central each is."""

    lacking = "It needs segments with several drafts."
    segment_names = (
        *(f"{criterion}_{way}" for way in WEIGHTINGS for criterion in CRITERIA),
        "likeness", "nearest", "length_ratio", "given",
    )  # fmt: skip
    word_names = (*CRITERIA, "least", "most", "alternatives")

    def given(self, row: Row) -> Evidence | None:
        if not row.others:
            return None
        draft, others = row.draft_words.folded, [split_words(t).folded for t in row.others]
        facing = [_facing(draft, other) for other in others]
        found = np.array([_has(draft, *pair) for pair in zip(others, facing, strict=True)], float)
        central = np.array([mean([_alike(a, b) for b in (draft, *others)]) for a in others])
        weights = [np.ones(len(others)), 1 / (1 + (-central).argsort().argsort())]
        weights.append(np.exp(central / _TEMPERATURE))
        shares = [np.average(found, axis=0, weights=each) for each in weights]
        likeness = [Indel.normalized_similarity(row.draft, other) for other in row.others]
        ratio = np.log((len(row.draft) + 1) / (mean([len(other) for other in row.others]) + 1))
        choices = [len(set(words)) for words in zip(draft, *facing, strict=True)]
        return Evidence(
            (
                *(mean(line) for each in shares for line in each),
                mean(likeness),
                max(likeness),
                ratio,
            ),
            (*shares[0], found.mean(axis=1).min(axis=0), found.mean(axis=1).max(axis=0), choices),
        )


class RoundTrip(_WhereGiven):
    lacking = "It needs back-translations."
    segment_names = ("ter", "likeness", "given")

    def given(self, row: Row) -> Evidence | None:
        if not row.back_translation:
            return None
        ter = label(split_words(row.back_translation).forms, row.source_words.forms).hter
        return Evidence((ter, Indel.normalized_similarity(row.back_translation, row.source)))


class EngineRecord(RowSignal):
    """How much more editing than expected each engine's drafts have needed."""

    segment_names = word_names = ("excess",)

    @property
    def learns_from_labels(self) -> bool:
        return True

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not any(row.engine for row in rows):
            raise MissingResourceError("It needs drafts whose engine is named.")
        truth = [row.label.hter for row in rows] if y is None else y
        errors = np.array(truth) - [row.prior.hter if row.prior else 0 for row in rows]
        by_engine = defaultdict(list)
        for row, error in zip(rows, errors - errors.mean(), strict=True):
            by_engine[row.engine].append(error)
        self.excess_ = {name: sum(e) / (len(e) + _ENGINE_PRIOR) for name, e in by_engine.items()}
        return self

    def save(self, folder: Path) -> None:
        (folder / "engines.json").write_text(json.dumps(self.excess_))

    def load(self, folder: Path) -> Self:
        self.excess_ = json.loads((folder / "engines.json").read_text())
        return self

    def evidence(self, row: Row) -> Evidence:
        excess = self.excess_.get(row.engine, 0.0)
        return Evidence((excess,), ([excess] * len(row.draft_words),))


def _alike(first: list[str], second: list[str]) -> float:
    return Levenshtein.normalized_similarity(first, second)


def _facing(draft: list[str], other: list[str]) -> list[str]:
    """The other draft's word at each of this one's, when the two are aligned."""
    facing = [""] * len(draft)
    for kind, start, end, first, last in Levenshtein.opcodes(draft, other).as_list():
        if kind in ("equal", "replace"):
            facing[start:end] = other[first:last]
    return facing


def _has(draft: list[str], other: list[str], facing: list[str]) -> list[list[bool]]:
    """By each of the criteria, whether the other draft has each word."""
    anywhere, stretch = set(other), len(other) / max(len(draft), 1)
    near = (round(at * stretch) for at in range(len(draft)))
    return [
        [word == theirs for word, theirs in zip(draft, facing, strict=True)],
        [word in other[at : at + 1] for at, word in enumerate(draft)],
        [word in anywhere for word in draft],
        [
            w in other[max(at - _NEARBY, 0) : at + _NEARBY + 1]
            for w, at in zip(draft, near, strict=True)
        ],
    ]
