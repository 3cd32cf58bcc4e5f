"""From the encoder's vectors to predictions, for NumPy at run time and PyTorch in training."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from scoring.base.reading import WIDTH
from scoring.base.windows import Window

Array = Any  # a NumPy array or a PyTorch tensor: only operators that both have are used

SHAPES = {
    "head.piece.weight": (WIDTH, 3),  # this piece is bad; words are missing before it; after it
    "head.piece.bias": (3,),
    "head.hidden.weight": (2 * WIDTH, 128),
    "head.hidden.bias": (128,),
    "head.segment.weight": (128, 2),  # correction to the mean word risk; direct assessment
    "head.segment.bias": (2,),
}


class Prediction(NamedTuple):
    hter: Array
    assessment: Array
    word_logits: Array
    gap_logits: Array
    vector: Array


def predict(
    vectors: Array,
    window: Window,
    heads: Mapping[str, Array],
    tanh: Callable[[Array], Array] = np.tanh,
    strictness: float = 0.0,
) -> Prediction:
    """Apply the heads to one window's vectors.

    HTER is the mean word risk plus a correction from the mean draft and source vectors, so the
    word labels teach the segment too. `strictness` shifts the risks to one post-editor's level.
    """
    pieces = vectors @ heads["head.piece.weight"] + heads["head.piece.bias"] + strictness
    running = pieces[:, 0].cumsum(0)
    share = (pieces[:, 0] * 0 + 1).cumsum(0)
    before = window.first - 1
    words = (running[window.last] - running[before]) / (share[window.last] - share[before])
    gaps = (
        pieces[np.append(0, window.last), 2] + pieces[np.append(window.first, window.draft_end), 1]
    )

    draft = vectors[: window.draft_end].mean(0)
    source = vectors[window.draft_end : len(window.ids)].mean(0)
    weight = heads["head.hidden.weight"]
    hidden = tanh(draft @ weight[:WIDTH] + source @ weight[WIDTH:] + heads["head.hidden.bias"])
    segment = hidden @ heads["head.segment.weight"] + heads["head.segment.bias"]
    mean_risk = (1 + tanh(words / 2)).sum() / (2 * max(len(window.first), 1))
    return Prediction(mean_risk + segment[0], segment[1], words, gaps, draft)
