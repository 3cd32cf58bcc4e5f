"""How usual the source and the draft are, by KenLM n-gram models of both sides."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import kenlm

from scoring.rows import Row
from scoring.signals.kneser_ney import write_arpa
from scoring.signals.protocol import Evidence, Signal, mean

ORDER = 3
_FILES = ("source.arpa", "target.arpa")


def load_language_model(path: Path) -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(path), config)


class Ngrams(Signal):
    learns_from_post_edits = True
    segment_names = tuple(
        f"{side}_{name}"
        for side in ("source", "draft")
        for name in ("log_probability", "least_probable", "unknown", "bigrams", "trigrams")
    )
    word_names = ("log_probability", "next_log_probability", "unigram", "match", "next_match")
    gap_names = ("crossing_log_probability", "crossing_match")

    def fit(self, rows: Sequence[Row], y: object = None) -> Self:
        sides = zip(*self.good_translations(rows), strict=True)
        folder = Path(tempfile.mkdtemp(prefix="emendo-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        for name, sentences in zip(_FILES, sides, strict=True):
            write_arpa(sentences, ORDER, folder / name)
        return self.load(folder)

    def save(self, folder: Path) -> None:
        for name in _FILES:
            shutil.copyfile(self.folder_ / name, folder / name)

    def load(self, folder: Path) -> Self:
        self.folder_ = folder
        self.source_, self.target_ = (load_language_model(folder / name) for name in _FILES)
        return self

    def evidence(self, row: Row) -> Evidence:
        draft = row.draft_words.folded
        scores, matches = _score(self.target_, draft)
        alone = [self.target_.score(word, bos=False, eos=False) for word in draft]
        return Evidence(
            (*_summary(*_score(self.source_, row.source_words.folded)), *_summary(scores, matches)),
            (scores[:-1], scores[1:], alone, matches[:-1], matches[1:]),
            (scores, matches),
        )


def _score(model: kenlm.Model, words: list[str]) -> tuple[list[float], list[int]]:
    """For each word and the sentence's end: log probability, and the longest n-gram known."""
    found = list(model.full_scores(" ".join(words)))
    return [score for score, _, _ in found], [0 if unknown else n for _, n, unknown in found]


def _summary(scores: list[float], matches: list[int]) -> tuple[float, ...]:
    shares = (mean([n == 0 for n in matches]), *(mean([n >= k for n in matches]) for k in (2, 3)))
    return (mean(scores), min(scores), *shares)
