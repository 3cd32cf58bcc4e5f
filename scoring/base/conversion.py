"""Merging the public weights with ours into a CTranslate2 int8 model, without PyTorch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import safe_open

from scoring.base.shipping import Weights, merge
from scoring.base.windows import PADDING

_LAYERS, _HEADS, _EPSILON = 12, 12, 1e-5
_WORDS = "roberta.embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8192


def convert(public: Path, delta: Mapping[str, NDArray[Any]], folder: Path) -> None:
    """Write the tuned encoder into `folder`. `public` is the public model's safetensors file."""

    def weight(name: str) -> Weights:
        with safe_open(public, "numpy") as file:  # reopened each time, to release its pages
            return merge(f"roberta.{name}", file.get_tensor(f"roberta.{name}"), delta)

    def set_linear(spec: Any, *names: str) -> None:
        joined = np.concatenate([weight(f"{name}.weight") for name in names])
        spec.weight, spec.weight_scale = _int8(joined)
        spec.bias = np.concatenate([weight(f"{name}.bias") for name in names])

    def set_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weight(f"{name}.LayerNorm.weight"), weight(f"{name}.LayerNorm.bias")

    encoder = transformer_spec.TransformerEncoderSpec(
        _LAYERS,
        _HEADS,
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = encoder.embeddings[0]
    words.weight, words.weight_scale = _embeddings(public)
    # RoBERTa counts positions from after the padding id, and has only one token type.
    positions = weight("embeddings.position_embeddings.weight")[PADDING + 1 :]
    encoder.position_encodings.encodings = positions + weight(
        "embeddings.token_type_embeddings.weight"
    )
    set_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        set_linear(attention.linear[0], *parts)
        set_linear(attention.linear[1], f"{name}.attention.output.dense")
        set_norm(attention.layer_norm, f"{name}.attention.output")
        set_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        set_linear(layer.ffn.linear_1, f"{name}.output.dense")
        set_norm(layer.ffn.layer_norm, f"{name}.output")

    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = _EPSILON
    # The encoder is given ids, so its vocabulary only has to be of the right size.
    model.register_vocabulary([str(number) for number in range(len(words.weight))])
    model.validate()
    model.save(str(folder))


def _int8(weights: Weights) -> tuple[NDArray[np.int8], Weights]:
    scale = 127 / np.abs(weights).max(axis=1).clip(1e-6)
    return np.rint(weights * scale[:, None]).astype(np.int8), scale


def _embeddings(public: Path) -> tuple[NDArray[np.int8], Weights]:
    """Quantised in slices: at once, the 768 MB table would be in memory three times over."""
    parts: list[tuple[NDArray[np.int8], Weights]] = []
    while not parts or len(parts[-1][1]) == _ROWS_AT_ONCE:
        with safe_open(public, "numpy") as file:
            table, start = file.get_slice(_WORDS), len(parts) * _ROWS_AT_ONCE
            parts.append(_int8(table[start : min(start + _ROWS_AT_ONCE, table.get_shape()[0])]))
    return np.concatenate([rows for rows, _ in parts]), np.concatenate([s for _, s in parts])
