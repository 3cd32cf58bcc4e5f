"""The subset-tree kernel (Collins and Duffy 2001) and the partial-tree kernel (Moschitti 2006).

With a `decay` of 1, each is the number of pairs of equal fragments in two trees. Below 1, larger
fragments, and those that skip children, count for less.
"""

from typing import Any

import numpy as np
from numba import njit

from scoring.trees.forest import Forest
from scoring.values import Floats

DECAY = 0.4


def gram(first: Forest, second: Forest, partial: bool, decay: float = DECAY) -> Floats:
    """Every tree of `first` against every tree of `second`."""
    return _run(first, second, partial, decay, _ALL if first is not second else _SYMMETRIC)


def normalised(first: Forest, second: Forest, partial: bool) -> Floats:
    """Scaled so that each tree has 1 with itself."""
    own = (_run(each, each, partial, DECAY, _OWN).ravel() for each in (first, second))
    return np.asarray(gram(first, second, partial) / np.sqrt(np.outer(*own)))


_ALL, _SYMMETRIC, _OWN = range(3)


def _run(first: Forest, second: Forest, partial: bool, decay: float, which: int) -> Floats:
    kinds, dense = np.unique(np.append(first.labels, second.labels), return_inverse=True)
    first = first._replace(labels=dense[: len(first.labels)])
    second = second._replace(labels=dense[len(first.labels) :])
    return np.asarray(_gram(first, second, len(kinds), partial, float(decay), which))


@njit(cache=True, nogil=True)
def _gram(a: Any, b: Any, kinds: int, partial: bool, decay: float, which: int) -> Any:
    trees, others = len(a.starts) - 1, len(b.starts) - 1
    found = np.zeros((trees, 1 if which == _OWN else others))
    size = max(np.diff(a.starts).max(), np.diff(b.starts).max())
    shared, runs = np.zeros((size, size)), np.zeros((size + 1, size + 1))
    # The nodes of one tree of `a` that have each label, as linked lists.
    first_with, next_with = np.full(kinds, -1), np.full(size, -1)
    for tree in range(trees):
        start, end = a.starts[tree], a.starts[tree + 1]
        for node in range(start, end):
            next_with[node - start] = first_with[a.labels[node]]
            first_with[a.labels[node]] = node - start
        for other in range(tree if which else 0, tree + 1 if which == _OWN else others):
            offset, total = b.starts[other], 0.0
            for theirs in range(offset, b.starts[other + 1]):
                ours = first_with[b.labels[theirs]]
                while ours >= 0:
                    i, j = a.child_starts[start + ours], b.child_starts[theirs]
                    width, height = (
                        a.child_starts[start + ours + 1] - i,
                        b.child_starts[theirs + 1] - j,
                    )
                    value = decay * decay if partial else decay
                    for x in range(width):
                        for y in range(height) if partial else range(x, x + 1):
                            c, d = a.children[i + x], b.children[j + y]
                            alike = (
                                c >= 0 and d >= 0 and a.labels[start + c] == b.labels[offset + d]
                            )
                            below = shared[c, d] if alike else 0.0
                            if partial:  # `runs` sums the child sequences that end before x and y
                                ending = below * decay * decay * (1 + runs[x, y])
                                around = runs[x, y + 1] + runs[x + 1, y] - decay * runs[x, y]
                                runs[x + 1, y + 1] = ending + decay * around
                                value += ending
                            else:
                                value *= 1 + below
                    shared[ours, theirs - offset] = value * decay if partial else value
                    total += shared[ours, theirs - offset]
                    ours = next_with[ours]
            found[tree, 0 if which == _OWN else other] = total
            if which == _SYMMETRIC:
                found[other, tree] = total
        first_with[a.labels[start:end]] = -1
    return found
