"""IBM Model 1 (Brown et al. 1993): word translation probabilities, both ways, by EM."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
NULL = 0  # the empty word, which explains words that translate nothing
_ITERATIONS = 5
_SMOOTHING = 0.005  # keeps a rare word from claiming every word near it (Moore 2004)
_LEAST_KEPT = 1e-3


def link_keys(source: Ids, target: Ids) -> Ids:
    """One number for each pairing of a source and a target word, as a matrix."""
    return source[:, None] << 32 | target


def estimate(pairs: Sequence[tuple[Ids, Ids]]) -> tuple[Ids, NDArray[np.float32]]:
    """The sorted keys of likely links, and for each p(target | source) and p(source | target).

    Every sentence must start with `NULL`.
    """
    keys, link = np.unique(
        np.concatenate([link_keys(*pair).ravel() for pair in pairs]), return_inverse=True
    )
    source_places, target_places, source_at, target_at = [], [], 0, 0
    for source, target in pairs:
        source_places.append(np.arange(source_at, source_at + len(source)).repeat(len(target)))
        target_places.append(np.tile(np.arange(target_at, target_at + len(target)), len(source)))
        source_at, target_at = source_at + len(source), target_at + len(target)
    source_word, target_word = keys >> 32, keys & 0xFFFFFFFF
    both = np.column_stack(
        [
            _one_way(link, np.concatenate(target_places), source_word, target_word),
            _one_way(link, np.concatenate(source_places), target_word, source_word),
        ]
    )
    likely = both.max(axis=1) > _LEAST_KEPT
    return keys[likely], both[likely].astype(np.float32)


def _one_way(link: Ids, place: Ids, given: Ids, produced: Ids) -> NDArray[np.float64]:
    """`link` and `place` list each co-occurrence, and which running word it could have produced."""
    real = produced[link] != NULL
    link, place = link[real], place[real]
    probability = np.ones(len(given))
    for _ in range(_ITERATIONS):
        share = probability[link]
        counts = np.bincount(link, share / np.bincount(place, share)[place], len(given))
        probability = counts / (np.bincount(given, counts)[given] + _SMOOTHING * produced.max())
    return probability
