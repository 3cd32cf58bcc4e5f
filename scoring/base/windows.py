"""A source and its draft as the encoder reads them: `<s> draft </s></s> source </s>`."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from scoring.words import Words

START, PADDING, END = 0, 1, 2
# The encoder has 512 positions, but it was fine-tuned on sentences and reads short inputs best.
WINDOW_PIECES = 240
_SNAP_PIECES = 30
_NAMED_MODEL = b'"model":{"type":"Unigram",'
_SENTENCE_ENDS = tuple(".!?。！？।؟")


@dataclass(frozen=True, slots=True, eq=False)
class Window:
    """One encoder input. Word `i` of its part of the draft is `ids[first[i] : last[i] + 1]`."""

    ids: list[int]
    draft_end: int
    first: NDArray[np.int64]
    last: NDArray[np.int64]


def load_pieces(path: Path) -> Tokenizer:
    """The encoder's own subword tokeniser."""
    # The public file does not name its kind, and trying each kind in turn doubles the wait.
    pieces = Tokenizer.from_buffer(path.read_bytes().replace(b'"model":{', _NAMED_MODEL, 1))
    pieces.encode_special_tokens = True
    return pieces


def make_windows(pieces: Tokenizer, source: str, draft: Words) -> list[Window]:
    """Cut a segment into as few windows as fit. Every word of the draft is in exactly one."""
    draft_pieces = pieces.encode(draft.text, add_special_tokens=False)
    source_pieces = pieces.encode(source, add_special_tokens=False)
    draft_ids, source_ids = draft_pieces.ids, source_pieces.ids
    offsets = np.array(draft_pieces.offsets, dtype=np.int64).reshape(-1, 2)
    spans = np.array(draft.spans, dtype=np.int64).reshape(-1, 2)
    first = np.searchsorted(offsets[:, 1], spans[:, 0], side="right")
    first = np.minimum(first, max(len(draft_ids) - 1, 0))
    last = np.maximum(np.searchsorted(offsets[:, 0], spans[:, 1]) - 1, first)

    count = max(1, math.ceil((len(draft_ids) + len(source_ids)) / WINDOW_PIECES))
    draft_cuts = _cuts(draft.text, draft_pieces, count)
    source_cuts = _cuts(source, source_pieces, count)
    home = np.searchsorted(draft_cuts[1:-1], first, side="right")
    windows = []
    for number, ((start, end), (source_start, source_end)) in enumerate(
        zip(pairwise(draft_cuts), pairwise(source_cuts), strict=True)
    ):
        ids = [START, *draft_ids[start:end], END, END, *source_ids[source_start:source_end], END]
        inside = home == number
        draft_end = end - start + 1
        window_first = first[inside] - start + 1
        window_last = np.maximum(np.minimum(last[inside] - start + 1, draft_end - 1), window_first)
        windows.append(Window(ids, draft_end, window_first, window_last))
    return windows


def _cuts(text: str, pieces: Encoding, count: int) -> list[int]:
    """Bounds of `count` equal runs of pieces, each moved to a sentence's end if one is near."""
    if count == 1:
        return [0, len(pieces)]
    ends = [
        at + 1
        for at, (_, end) in enumerate(pieces.offsets)
        if text.endswith(_SENTENCE_ENDS, 0, end)
    ]
    reach = min(_SNAP_PIECES, len(pieces) // (2 * count))
    cuts = [0]
    for part in range(1, count):
        even = len(pieces) * part // count
        nearest = min(ends, key=lambda end: abs(end - even), default=even)
        cuts.append(nearest if abs(nearest - even) < reach else even)
    return [*cuts, len(pieces)]
