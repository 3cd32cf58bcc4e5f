"""Tree kernels as columns, whose dot product for two rows is the kernel between their trees.

That is Nyström's map. It is exact wherever one of the two is a landmark, as every training row is
unless there are more than `LANDMARKS`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.linalg import cholesky, solve_triangular

from scoring import syntax
from scoring.resources import Side
from scoring.rows import Row
from scoring.signals.protocol import Columns, Signal, of_segments, words_of
from scoring.trees.forest import Forest, dependency_tree, pack, phrase_tree
from scoring.values import Floats

LANDMARKS = 2000
_JITTER = 1e-4
# The subset-tree kernel suits phrases, and the partial-tree kernel dependencies.
_KERNELS = {"subset": (phrase_tree, False), "partial": (dependency_tree, True)}


class Trees(Signal):
    side: ClassVar[Side]

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        syntax.require(self.resources.language(self.side))
        chosen = np.linspace(0, len(rows) - 1, min(len(rows), LANDMARKS)).astype(int)
        self.landmarks_ = self._forests([rows[at] for at in chosen])
        between = self._kernel(self.landmarks_) + _JITTER * np.eye(len(chosen))
        return self._with_root(cholesky(between, lower=True).astype(np.float32))

    def save(self, folder: Path) -> None:
        save_file({"root": np.ascontiguousarray(self.root_)}, folder / "root.safetensors")
        for name, forest in self.landmarks_.items():
            save_file(forest._asdict(), folder / f"{name}.safetensors")

    def load(self, folder: Path) -> Self:
        self.landmarks_ = {n: Forest(**load_file(folder / f"{n}.safetensors")) for n in _KERNELS}
        return self._with_root(load_file(folder / "root.safetensors")["root"])

    def measure(self, rows: Sequence[Row]) -> Columns:
        forests = self._forests(rows)
        if all(np.array_equal(forests[n].labels, self.landmarks_[n].labels) for n in _KERNELS):
            return of_segments(self.root_.astype(float), rows)  # they are the landmarks
        found = solve_triangular(self.root_.astype(float), self._kernel(forests).T, lower=True)
        return of_segments(found.T, rows)

    def _with_root(self, root: np.ndarray) -> Self:
        self.root_, self.segment_names = root, tuple(f"kernel_{n}" for n in range(len(root)))
        return self

    def _forests(self, rows: Sequence[Row]) -> dict[str, Forest]:
        texts = [words_of(row, self.side) for row in rows]
        parsed = list(
            zip(texts, syntax.parse(texts, self.resources.language(self.side)), strict=True)
        )
        return {
            name: pack((grow(text.folded, parse) for text, parse in parsed), not partial)
            for name, (grow, partial) in _KERNELS.items()
        }

    def _kernel(self, forests: dict[str, Forest]) -> Floats:
        from scoring.trees.kernels import normalised  # noqa: PLC0415  (Numba is slow to load)

        parts = [normalised(forests[n], self.landmarks_[n], p) for n, (_, p) in _KERNELS.items()]
        return np.asarray(np.mean(parts, axis=0))


class SourceTrees(Trees):
    side: ClassVar[Side] = "source"


class DraftTrees(Trees):
    side: ClassVar[Side] = "target"
