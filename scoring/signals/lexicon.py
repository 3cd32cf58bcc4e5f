"""How well the draft's words and the source's explain each other, by an IBM-1 lexicon."""

from typing import ClassVar

import numpy as np

from scoring.rows import Row
from scoring.signals.protocol import Evidence, mean
from scoring.signals.textual import Teacher
from scoring.signals.word_links import UNKNOWN, LinkingSignal
from scoring.values import Floats

_FLOOR, _EXPLAINED = 1e-4, 0.05


class Lexicon(LinkingSignal):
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

    def evidence(self, row: Row) -> Evidence:
        links, words, source_words = self.links(row), len(row.draft_words), len(row.source_words)
        mutual, known = links.mutual, links.draft[1:] != UNKNOWN
        draft_series, draft_summary = _explain(links.forward[:, 1:], mutual[:, 1:], known)
        source_series, source_summary = _explain(
            links.backward[1:].T, mutual[1:].T, links.source[1:] != UNKNOWN
        )
        linked_to = mutual[:, 1:].argmax(axis=0) / (source_words + 1)
        displacement = np.abs(linked_to - np.arange(1, words + 1) / (words + 1))
        # A gap is paired with the source word at the same share of the sentence.
        facing = np.arange(words + 1) * source_words // (words + 1)
        return Evidence(
            (*draft_summary, *source_summary, mean(displacement)),
            (*draft_series, links.spelling[:, 1:].max(axis=0), known, displacement),
            (np.append(source_series[1], 0)[facing],),
        )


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
