"""The encoder and its heads in PyTorch, with the training loss."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import XLMRobertaConfig, XLMRobertaModel

from scoring.base import heads
from scoring.base.training.examples import Example
from scoring.base.windows import PADDING, Window

# Where the public model differs from the library's defaults.
PUBLIC_SHAPE = {
    "vocab_size": 250_002,
    "max_position_embeddings": 514,
    "type_vocab_size": 1,
    "layer_norm_eps": 1e-5,
}
FROZEN_LAYERS = 4
_USUAL_WORDS = 20
_GAP_WEIGHT, _HTER_WEIGHT, _ASSESSMENT_WEIGHT = 0.5, 3.0, 1.5


class Network:
    """`tuned` holds what training changes, under the names of the public checkpoint."""

    def __init__(self, public: Path, device: torch.device) -> None:
        self.device = device
        config = XLMRobertaConfig(**PUBLIC_SHAPE)
        # The fused attention kernel's backward pass is slower in bfloat16 on a CPU.
        self.encoder = XLMRobertaModel.from_pretrained(
            public, config=config, add_pooling_layer=False, attn_implementation="eager"
        )
        # Evaluation mode turns dropout off: it is slow on a CPU, and a short run does not need it.
        self.encoder.to(device).eval().requires_grad_(False)
        layers = self.encoder.encoder.layer
        layers[FROZEN_LAYERS:].requires_grad_(True)
        for module in layers[:FROZEN_LAYERS].modules():
            if isinstance(module, torch.nn.Linear):
                module.bfloat16()
        self.heads = {
            name: torch.nn.Parameter(torch.randn(shape, device=device) * 0.01)
            for name, shape in heads.SHAPES.items()
        }
        self.tuned = self.heads | {
            f"roberta.{name}": weight
            for name, weight in self.encoder.named_parameters()
            if weight.requires_grad
        }

    def predict(
        self, examples: Sequence[Example], windows: Sequence[Window]
    ) -> list[heads.Prediction]:
        rows = [torch.tensor(window.ids) for window in windows]
        ids = pad_sequence(rows, batch_first=True, padding_value=PADDING).to(self.device)
        with torch.autocast(self.device.type, dtype=torch.bfloat16):
            vectors = self.encoder(ids, attention_mask=ids != PADDING).last_hidden_state
        return [
            heads.predict(row, window, self.heads, torch.tanh, example.strictness)
            for row, window, example in zip(vectors.float(), windows, examples, strict=True)
        ]

    def loss(self, examples: Sequence[Example], windows: Sequence[Window]) -> torch.Tensor:
        """The loss summed over examples."""
        total = torch.zeros((), device=self.device)
        for example, found in zip(examples, self.predict(examples, windows), strict=True):
            total = total + _tag_loss(found.word_logits, example.label.words)
            total = total + _GAP_WEIGHT * _tag_loss(found.gap_logits, example.label.gaps)
            total = total + _HTER_WEIGHT * (found.hter - example.label.hter) ** 2
            if example.assessment is not None:
                total = total + _ASSESSMENT_WEIGHT * (found.assessment - example.assessment) ** 2
        return total


def _tag_loss(logits: torch.Tensor, tags: Sequence[bool]) -> torch.Tensor:
    truth = logits.new_tensor(tags)
    return binary_cross_entropy_with_logits(logits, truth, reduction="sum") / _USUAL_WORDS
