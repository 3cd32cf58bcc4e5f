"""The yardstick for speed: an encoder of XLM-R large's shape, in PyTorch fp32."""

from collections.abc import Sequence

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import XLMRobertaConfig, XLMRobertaModel

from scoring.base.windows import PADDING

_BATCH = 16


class LargeEncoder:
    """Its weights are random, which takes as long as trained ones do."""

    def __init__(self) -> None:
        shape = XLMRobertaConfig(
            vocab_size=250_002,
            hidden_size=1024,
            num_hidden_layers=24,
            num_attention_heads=16,
            intermediate_size=4096,
            max_position_embeddings=514,
        )
        self.network = XLMRobertaModel(shape, add_pooling_layer=False).eval()

    def read(self, inputs: Sequence[list[int]]) -> None:
        """In batches of like length, so that it wastes little on padding."""
        ordered = [torch.tensor(ids) for ids in sorted(inputs, key=len)]
        with torch.inference_mode():
            for at in range(0, len(ordered), _BATCH):
                ids = pad_sequence(ordered[at : at + _BATCH], True, PADDING)
                self.network(ids, attention_mask=ids != PADDING)
