"""How good the delivered text is when only part of it is post-edited (García Martínez 2012)."""

import numpy as np

from scoring.values import Floats

SHARES = np.linspace(0, 1, 51)  # of the source words, that are post-edited
_ORDERS = 4


def curves(words: Floats, predicted: Floats, edits: Floats, ngrams: Floats) -> dict[str, Floats]:
    """TER and BLEU at each of `SHARES`, for the predicted order, a random one and the oracle's.

    Both are measured against the post-edits. `ngrams` has each row's `labels.ngram_counts`.
    """
    left = np.column_stack([edits, ngrams])
    length = ngrams[:, 0]
    totals = (length[:, None] - np.arange(_ORDERS)).clip(0)
    edited = np.column_stack([np.zeros_like(edits), length, totals, totals])
    change, words = edited - left, words.clip(1)
    gained = {
        "ours": _worst_first(change, words, predicted),
        "random": np.outer(SHARES, change.sum(axis=0)),
        "oracle": _worst_first(change, words, edits / words),
    }
    return {name: _ter_and_bleu(left.sum(axis=0) + gain) for name, gain in gained.items()}


def _worst_first(change: Floats, words: Floats, badness: Floats) -> Floats:
    order = np.argsort(-badness, kind="stable")
    shares = np.r_[0, words[order].cumsum() / words.sum()]
    sums = np.vstack([np.zeros(change.shape[1]), change[order].cumsum(axis=0)])
    return np.column_stack([np.interp(SHARES, shares, column) for column in sums.T])


def _ter_and_bleu(sums: Floats) -> Floats:
    """From summed counts, as sacrebleu does, which the web server must not load."""
    edits, length, matched, totals = np.split(sums, [1, 2, 2 + _ORDERS], axis=1)
    precision = (matched / totals.clip(1)).prod(axis=1) ** (1 / _ORDERS)
    brevity = np.exp((1 - length[:, 0] / totals[:, 0].clip(1)).clip(max=0))
    return np.asarray(100 * np.array([edits[:, 0] / length[:, 0].clip(1), brevity * precision]))
