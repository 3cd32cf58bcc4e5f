"""The kernels against a plain count of the fragments that two trees share."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.resources import Resources
from scoring.signals import SIGNALS
from scoring.trees.forest import Tree, pack
from scoring.trees.kernels import gram

LABELS = st.sampled_from("ab")


def above(children):
    return st.tuples(LABELS, st.lists(children, min_size=1, max_size=3).map(tuple)).map(Tree._make)


LEAVES = LABELS.map(Tree)
TREES = above(LEAVES | above(LEAVES))


def subset_trees(node):
    """Each node has all of its children, or none."""
    options = [[(child.label,), *subset_trees(child)] for child in node.children]
    return [(node.label, *below) for below in product(*options)] if node.children else []


def partial_trees(node):
    """Each node has any of its children, in order."""
    sizes = range(len(node.children) + 1)
    chosen = (children for size in sizes for children in combinations(node.children, size))
    return [(node.label, *below) for some in chosen for below in product(*map(partial_trees, some))]


def fragments(tree, rooted_at):
    return sum((fragments(child, rooted_at) for child in tree.children), Counter(rooted_at(tree)))


@pytest.mark.parametrize(("rooted_at", "partial"), [(subset_trees, False), (partial_trees, True)])
@given(trees=st.lists(TREES, min_size=2, max_size=3))
def test_a_kernel_counts_shared_fragments(trees, rooted_at, partial):
    counts = [fragments(tree, rooted_at) for tree in trees]
    wanted = [
        [sum(first[key] * second[key] for key in first) for second in counts] for first in counts
    ]
    forest, again = (pack(trees, productions=not partial) for _ in range(2))
    assert gram(forest, forest, partial, decay=1).tolist() == wanted
    assert gram(forest, again, partial, decay=1).tolist() == wanted


def test_skipping_a_child_costs_one_decay():
    def shared(*labels):
        trees = [Tree("r", tuple(map(Tree, each))) for each in labels]
        return gram(pack(trees[:1], False), pack(trees[1:], False), True, decay=0.5)[0, 0]

    both_children = 0.5 * 0.5**4 * 0.125**2
    assert shared("ab", "ab") - shared("ab", "axb") == pytest.approx(both_children / 2)


def test_the_columns_give_the_kernel_for_new_rows(rows):
    signal = SIGNALS["draft-trees"](Resources("ro-en")).fit(rows[:30])
    landmarks, again = signal.transform(rows[:30]), signal.transform(rows[10:40])
    np.testing.assert_allclose(
        (again @ landmarks.T)[:20], (landmarks @ landmarks.T)[10:], atol=1e-3
    )
    np.testing.assert_allclose(np.square(landmarks).sum(axis=1), 1, atol=1e-3)
