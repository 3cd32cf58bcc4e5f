"""Trees made from dependency parses, and many of them packed into arrays."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from scoring.syntax import Parse

Integers = NDArray[np.int64]
LONGEST = 120  # words: the rest of a longer text is left out of its tree


class Tree(NamedTuple):
    label: str
    children: tuple["Tree", ...] = ()


class Forest(NamedTuple):
    """Each tree's nodes follow each other, children before their parent."""

    labels: Integers
    starts: Integers  # of each tree's nodes, and the end of the last
    child_starts: Integers  # of each node's entries in `children`, and the end of the last
    children: Integers  # counted from their tree's first node


def dependency_tree(words: Sequence[str], parse: Parse) -> Tree:
    """A relation over its word's tag, and its dependents on either side, in order."""
    return _grown(words, parse, parse.relations)


def phrase_tree(words: Sequence[str], parse: Parse) -> Tree:
    """In place of a constituency parse: each head projects a phrase, named for its tag."""
    return _grown(words, parse, [f"{tag}P" for tag in parse.tags])


def _grown(words: Sequence[str], parse: Parse, labels: Sequence[str]) -> Tree:
    size = min(len(words), LONGEST)
    below: dict[int, list[int]] = {at: [] for at in range(-1, size)}
    for at, head in enumerate(parse.heads[:size]):
        below[head if at != head < size else -1].append(at)

    def grow(head: int) -> Tree:
        own = Tree(parse.tags[head], (Tree(f" {words[head]}"),))
        parts = (own if at == head else grow(at) for at in sorted([head, *below[head]]))
        return Tree(labels[head], tuple(parts))

    return Tree("TOP", tuple(map(grow, below[-1])))


def pack(trees: Iterable[Tree], productions: bool) -> Forest:
    """With `productions`, a node is labelled with its children's labels too, and leaves go."""
    labels: list[int] = []
    starts, child_starts = [0], [0]
    children: list[int] = []

    def add(node: Tree) -> int:
        own = [add(child) for child in node.children if child.children or not productions]
        name = (
            "\n".join(each.label for each in (node, *node.children)) if productions else node.label
        )
        labels.append(crc32(name.encode()))
        children.extend(own if not productions else _aligned(node, own))
        child_starts.append(len(children))
        return len(labels) - 1 - starts[-1]

    for tree in trees:
        add(tree)
        starts.append(len(labels))
    return Forest(*(np.array(each, np.int64) for each in (labels, starts, child_starts, children)))


def _aligned(node: Tree, inner: list[int]) -> list[int]:
    """One entry for each child, and -1 for a leaf, so that like productions line up."""
    places = iter(inner)
    return [next(places) if child.children else -1 for child in node.children]
