"""Texts as 512 bits each, so that a million can be sifted in a few milliseconds.

Each run of three characters in a text sets one bit (superimposed coding: Faloutsos and
Christodoulakis 1984). Like texts share most of their bits, and a text has every bit of any part of
it. Signatures are stored, so how they are made is part of the database's format.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_PLACE_BITS = 9
BYTES = 2**_PLACE_BITS // 8
WORDS = BYTES // 8
# From here on, as in Chinese, one character says as much as three letters, and stands by itself.
_FIRST_WIDE = 0x2E80
_MIXER, _CODE_BITS = np.uint64(0x9E3779B97F4A7C15), 21

Columns = NDArray[np.uint64]  # a signature in each column, since rows are the quick way to read


def of(texts: Sequence[str]) -> list[bytes]:
    joined = "\0".join([*texts, "\0\0"]).encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(joined, "<u4").astype(np.uint64)
    owners = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])
    first, second, third = (each[: len(owners)] for each in (codes, codes[1:], codes[2:]))
    wide = first >= _FIRST_WIDE
    runs = np.where(wide, first, first << 2 * _CODE_BITS | second << _CODE_BITS | third)
    mixed = runs * _MIXER
    places = (mixed ^ mixed >> 32) * _MIXER >> 64 - _PLACE_BITS
    whole = wide | (first != 0) & (second != 0) & (third != 0)
    bits = np.zeros((len(texts), 8 * BYTES), bool)
    bits[owners[whole], places[whole]] = True
    return list(map(bytes, np.packbits(bits, axis=1)))


def columns(signatures: Sequence[bytes]) -> Columns:
    return np.frombuffer(b"".join(signatures), np.uint64).reshape(-1, WORDS).T.copy()


def sizes(signatures: Columns) -> NDArray[np.uint16]:
    return np.asarray(np.bitwise_count(signatures).sum(axis=0, dtype=np.uint16))


def likeness(
    signatures: Columns, their_sizes: NDArray[np.uint16], one: Columns
) -> NDArray[np.float32]:
    """Half of Dice's coefficient, which ranks as it does."""
    return sizes(signatures & one).astype(np.float32) / (their_sizes + (sizes(one) + 1))


def may_hold(signatures: Columns, part: Columns) -> NDArray[np.bool_]:
    """Never false for a text that holds the part."""
    return np.asarray((signatures & part == part).all(axis=0))
