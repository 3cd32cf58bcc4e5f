"""How well the draft's words and the source's explain each other, by an IBM-1 lexicon."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from safetensors.numpy import load_file, save_file

from scoring.rows import Row
from scoring.signals import ibm1
from scoring.signals.protocol import Evidence, mean
from scoring.signals.textual import Teacher, TextualSignal
from scoring.values import Floats

MOST_PAIRS = 30_000  # the newest: each costs about 30 kB while the lexicon is estimated
_STEM_LETTERS = 5  # a crude stem, which pools a word's forms in any language
_LONGEST_LEARNT = 120  # a longer pair costs its length squared and teaches little
_FLOOR, _EXPLAINED, _ALIKE = 1e-4, 0.05, 0.7
_UNKNOWN = 2**31 - 1


class Lexicon(TextualSignal):
    learns_from: ClassVar[Teacher] = "post-edits"
    segment_names = (
        *(
            f"{side}_{name}"
            for side in ("draft", "source")
            for name in ("likelihood", "best_link", "mutual_link", "unexplained", "known_unlinked")
        ),
        "distortion",
    )
    word_names = ("likelihood", "best_link", "mutual_link", "spelling", "known", "displacement")
    gap_names = ("source_unexplained",)

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        pairs = [
            (source.folded[:_LONGEST_LEARNT], target.folded[:_LONGEST_LEARNT])
            for source, target in self.text(rows).parallel[-MOST_PAIRS:]
            if source and target
        ]
        if not pairs:
            raise self.missing()
        stems = sorted({word[:_STEM_LETTERS] for pair in pairs for side in pair for word in side})
        self._number(stems)
        self.keys_, self.links_ = ibm1.estimate([(self._ids(s), self._ids(t)) for s, t in pairs])
        return self

    def save(self, folder: Path) -> None:
        save_file({"keys": self.keys_, "links": self.links_}, folder / "lexicon.safetensors")
        (folder / "lexicon.json").write_text(json.dumps(list(self.stems_)))

    def load(self, folder: Path) -> Self:
        tables = load_file(folder / "lexicon.safetensors")
        self.keys_, self.links_ = tables["keys"], tables["links"]
        self._number(json.loads((folder / "lexicon.json").read_text()))
        return self

    def evidence(self, row: Row) -> Evidence:
        source, draft = row.source_words.folded, row.draft_words.folded
        source_ids, draft_ids = self._ids(source), self._ids(draft)
        keys = ibm1.link_keys(source_ids, draft_ids)
        at = np.minimum(np.searchsorted(self.keys_, keys), len(self.keys_) - 1)
        links = self.links_[at] * (self.keys_[at] == keys)[..., None]
        # Names and cognates need no lexicon: their spelling links them.
        spelling = cdist(["", *source], ["", *draft], scorer=Indel.normalized_similarity)
        alike = np.where(spelling > _ALIKE, spelling / 2, 0)
        forward, backward = np.maximum(links[..., 0], alike), np.maximum(links[..., 1], alike)
        mutual = np.sqrt(forward * backward)

        known = draft_ids[1:] != _UNKNOWN
        draft_series, draft_summary = _explain(forward[:, 1:], mutual[:, 1:], known)
        source_series, source_summary = _explain(
            backward[1:].T, mutual[1:].T, source_ids[1:] != _UNKNOWN
        )
        linked_to = mutual[:, 1:].argmax(axis=0) / (len(source) + 1)
        displacement = np.abs(linked_to - np.arange(1, len(draft) + 1) / (len(draft) + 1))
        # A gap is paired with the source word at the same share of the sentence.
        facing = np.arange(len(draft) + 1) * len(source) // (len(draft) + 1)
        return Evidence(
            (*draft_summary, *source_summary, mean(displacement)),
            (*draft_series, spelling[:, 1:].max(axis=0), known, displacement),
            (np.append(source_series[1], 0)[facing],),
        )

    def _number(self, stems: list[str]) -> None:
        self.stems_ = {stem: number for number, stem in enumerate(stems, ibm1.NULL + 1)}

    def _ids(self, words: list[str]) -> ibm1.Ids:
        ids = (self.stems_.get(word[:_STEM_LETTERS], _UNKNOWN) for word in words)
        return np.array([ibm1.NULL, *ids])


class CorpusLexicon(Lexicon):
    learns_from = "corpus"


def _explain(
    links: Floats, mutual: Floats, known: Floats
) -> tuple[tuple[Floats, ...], list[float]]:
    """How well each column's word is explained by the other side's words, and the means of that."""
    best = links.max(axis=0)
    series = (np.log(links.mean(axis=0) + _FLOOR), np.log(best + _FLOOR), mutual.max(axis=0))
    unexplained = best < _EXPLAINED
    totals = np.array([*series, unexplained, unexplained * known]).sum(axis=1)
    return series, (totals / max(len(best), 1)).tolist()
