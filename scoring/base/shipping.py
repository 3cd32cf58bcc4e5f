"""What ships with Emendo: our difference from the public weights, at four bits a weight.

Fine-tuning moves every weight a little, in no few directions, so coarse steps keep far more of it
than a low-rank cut of the same size does.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

PUBLIC_MODEL = "FacebookAI/xlm-roberta-base"
SHIPPED = Path(__file__).parent / "shipped"
DELTA, MANIFEST = SHIPPED / "delta.safetensors", SHIPPED / "manifest.json"

Weights = NDArray[np.float32]
# The 16 even steps that lose least of a normal distribution are this many deviations apart.
_STEP, _MIDDLE = 0.3352, 7.5


@cache
def manifest() -> dict[str, Any]:
    """The delta's id, the checksums of the public files that it fits, and the calibrations."""
    return dict(json.loads(MANIFEST.read_text()))


def base_id() -> str:
    return str(manifest()["id"])


def pack(name: str, tuned: Weights, public: Weights | None) -> dict[str, NDArray[Any]]:
    """The tensors to ship for one weight. Heads have no public weight, and go whole."""
    if public is None:
        return {name: tuned}
    change = tuned - public
    if change.ndim == 1:
        return {name: change}
    step = (_STEP * np.sqrt(np.square(change).mean(axis=1, keepdims=True))).clip(1e-12)
    levels = np.rint(change / step + _MIDDLE).clip(0, 15).astype(np.uint8)
    return {name: levels[:, ::2] << 4 | levels[:, 1::2], f"{name}.step": step}


def merge(name: str, public: Weights, delta: Mapping[str, NDArray[Any]]) -> Weights:
    """The tuned weight, from the public one and what `pack` shipped."""
    if name not in delta:
        return public
    change = delta[name]
    if change.ndim > 1:
        levels = np.stack([change >> 4, change & 15], axis=-1).reshape(public.shape)
        change = (levels - _MIDDLE) * delta[f"{name}.step"]
    return np.asarray(public + change, dtype=np.float32)
