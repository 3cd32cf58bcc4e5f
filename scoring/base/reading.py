"""The base model's raw output for one draft: computed once, stored, and used by every model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

WIDTH = 768


@dataclass(frozen=True, slots=True)
class Reading:
    # Predicted HTER and direct assessment, then a logit for each word, then one for each gap.
    values: NDArray[np.float32]
    # The mean of the draft's vectors, which says what the segment is about and how it is built.
    vector: NDArray[np.float16]

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> "Reading":
        return cls(np.frombuffer(data, "<f4", offset=2 * WIDTH), np.frombuffer(data, "<f2", WIDTH))

    def to_bytes(self) -> bytes:
        return self.vector.astype("<f2").tobytes() + self.values.astype("<f4").tobytes()

    @property
    def hter(self) -> float:
        return float(self.values[0])

    @property
    def assessment(self) -> float:
        return float(self.values[1])

    @property
    def word_logits(self) -> NDArray[np.float32]:
        return self.values[2 : len(self.values) // 2 + 1]

    @property
    def gap_logits(self) -> NDArray[np.float32]:
        return self.values[len(self.values) // 2 + 1 :]
