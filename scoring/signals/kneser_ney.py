"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1999), written as ARPA.

KenLM's Python package can query a model but not estimate one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoring.values import Floats

Integers = NDArray[np.int64]
_SPECIAL = ("<unk>", "<s>", "</s>")
_START = 1
_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


@dataclass(frozen=True)
class _Grams:
    """The distinct n-grams of one order. `context` and `suffix` index the order below."""

    texts: list[str]
    counts: Integers
    context: Integers
    suffix: Integers
    opens_sentence: NDArray[np.bool_]


def write_arpa(sentences: Sequence[Sequence[str]], order: int, path: Path) -> None:
    levels = list(_count(sentences, order))
    probabilities = [np.array([1 / (len(levels[0].texts) - 1)])]  # uniform, over all but <s>
    weights = []
    for grams, longer in zip(levels, [*levels[1:], None], strict=True):
        counts = grams.counts
        if longer is not None:
            contexts = np.bincount(longer.suffix, minlength=len(counts))
            counts = np.where(grams.opens_sentence, counts, contexts)
        discount = _discounts(counts)[np.minimum(counts, 3)]
        size = len(probabilities[-1])
        total = np.bincount(grams.context, counts, size)
        spare = np.bincount(grams.context, discount, size)
        weight = np.divide(spare, total, out=np.ones(size), where=total > 0)
        own = (counts - discount) / total[grams.context]
        probabilities.append(own + weight[grams.context] * probabilities[-1][grams.suffix])
        weights.append(weight)

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(grams.texts)}\n" for n, grams in enumerate(levels, 1))
        for n, grams in enumerate(levels, 1):
            file.write(f"\n\\{n}-grams:\n")
            fields = [_logs(probabilities[n]), grams.texts, *map(_logs, weights[n : n + 1])]
            file.writelines("\t".join(line) + "\n" for line in zip(*fields, strict=True))
        file.write("\n\\end\\\n")


def _count(sentences: Sequence[Sequence[str]], order: int) -> Iterator[_Grams]:
    ids = {word: number for number, word in enumerate(_SPECIAL)}
    stream = np.array(
        [ids.setdefault(word, len(ids)) for s in sentences for word in ("<s>", *s, "</s>")]
    )
    vocabulary, nothing = list(ids), np.zeros(len(ids), dtype=np.int64)
    place = np.concatenate([np.arange(len(sentence) + 2) for sentence in sentences])
    counts = np.bincount(stream[stream != _START], minlength=len(ids))
    grams = _Grams(vocabulary, counts, nothing, nothing, np.arange(len(ids)) == _START)
    yield grams
    ending_at = stream  # the id of the n-gram that ends at each place
    for n in range(2, order + 1):
        ends = np.flatnonzero(place >= n - 1)
        keys, first, inverse, counts = np.unique(
            ending_at[ends - 1] * len(ids) + stream[ends],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        context, word = np.divmod(keys, len(ids))
        texts = [
            f"{grams.texts[before]} {vocabulary[last]}"
            for before, last in zip(context.tolist(), word.tolist(), strict=True)
        ]
        grams = _Grams(texts, counts, context, ending_at[ends[first]], place[ends[first]] == n - 1)
        yield grams
        ending_at = np.zeros_like(stream)
        ending_at[ends] = inverse


def _discounts(counts: Integers) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not seen.all():
        return _FALLBACK_DISCOUNTS
    sizes = np.arange(1, 4)
    discounts = sizes - (sizes + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.append(0.0, discounts) if (discounts > 0).all() else _FALLBACK_DISCOUNTS


def _logs(values: Floats) -> list[str]:
    return [f"{value:.5f}" for value in np.log10(values).tolist()]
