"""What a post-edit says about its draft: HTER, the words changed, and the gaps filled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rapidfuzz.distance import Levenshtein

# TER's search for shifts is worse than quadratic: seconds at 400 words.
LONGEST_SHIFT_SEARCH = 200


@dataclass(frozen=True, slots=True)
class Label:
    """`edits` and `length` are kept uncapped, so that a document's TER can be summed from them."""

    edits: int
    length: int
    words: tuple[bool, ...]
    gaps: tuple[bool, ...]

    @property
    def hter(self) -> float:
        return capped_rate(self.edits, self.length)


def capped_rate(edits: int, length: int) -> float:
    """Edits over length, at most 1. Deleting everything counts as 1, and no edits as 0."""
    return min(1.0, edits / max(length, 1))


def count_edits(
    draft: Sequence[str], post_edit: Sequence[str], longest_shifted: int = LONGEST_SHIFT_SEARCH
) -> int:
    """TER's count of insertions, deletions, substitutions and shifts, ignoring case."""
    before, after = [word.lower() for word in draft], [word.lower() for word in post_edit]
    longest = max(len(before), len(after))
    distance = Levenshtein.distance(before, after)
    # No reordering gets below the words that only one side has, and a shift costs one itself.
    floor = longest - (Counter(before) & Counter(after)).total()
    if distance <= floor + 1 or longest > longest_shifted:
        return distance
    return int(_metrics().lib_ter.translation_edit_rate(before, after)[0])


def label(draft: Sequence[str], post_edit: Sequence[str], edits: int | None = None) -> Label:
    """Label a draft's words, and the gaps around them, as the WMT word-level task does.

    A word is bad if it was replaced, deleted, moved or changed in case. A gap is bad if words
    were inserted there. `edits` spares the slow count where it is known.
    """
    words, gaps = [False] * len(draft), [False] * (len(draft) + 1)
    before, after = [word.lower() for word in draft], [word.lower() for word in post_edit]
    for kind, start, end, other, _ in Levenshtein.opcodes(before, after).as_list():
        if kind == "insert":
            gaps[start] = True
        for at in range(start, end):
            words[at] = kind != "equal" or draft[at] != post_edit[other + at - start]
    edits = count_edits(draft, post_edit) if edits is None else edits
    return Label(edits, len(post_edit), tuple(words), tuple(gaps))


def ngram_counts(draft: Sequence[str], post_edit: Sequence[str]) -> list[int]:
    """What BLEU sums: the post-edit's length, then the draft's matching and all 1- to 4-grams."""
    bleu = _metrics().BLEU(lowercase=True, tokenize="none", effective_order=True)
    found = bleu.sentence_score(" ".join(draft), [" ".join(post_edit)])
    return [found.ref_len, *found.counts, *found.totals]


def character_distance(draft: str, post_edit: str) -> int:
    """Characters inserted, deleted or replaced. Unlike HTER it sees case and spacing."""
    return Levenshtein.distance(draft, post_edit)


def lenient_tags(draft: Sequence[str], post_edit: Sequence[str]) -> list[bool]:
    """Bad words as Luong et al. (2013) have them, given stems: one that only moved is good."""
    steps = Levenshtein.opcodes(draft, post_edit).as_list()
    changed = [step for step in steps if step[0] != "equal"]
    unmatched = Counter(stem for *_, start, end in changed for stem in post_edit[start:end])
    bad = [False] * len(draft)
    for at in (at for _, start, end, *_ in changed for at in range(start, end)):
        bad[at] = unmatched[draft[at]] <= 0
        unmatched[draft[at]] -= 1
    return bad


@cache
def _metrics() -> Any:
    from sacrebleu import metrics  # noqa: PLC0415  (it is slow to load, and scoring needs no label)

    return metrics
