"""How far the prior model was off for drafts like this one, by the base model's vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from sklearn.metrics.pairwise import rbf_kernel

from scoring.errors import MissingResourceError
from scoring.rows import Row
from scoring.signals.protocol import ArraySignal, Columns, of_segments, prior_of
from scoring.values import Floats

_LANDMARKS, _ROWS_AT_ONCE = 2000, 4000
_GAMMA, _SHRINKAGE, _JITTER = 0.5, 1.0, 1e-3


class Likeness(ArraySignal):
    """Kernel ridge regression on landmark rows (Nyström's method), which takes linear time."""

    file_name = "kernel"
    segment_names = ("correction",)

    @property
    def learns_from_labels(self) -> bool:
        return True

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        truth = np.array([row.label.hter for row in rows]) if y is None else np.asarray(y)
        vectors, errors = _vectors(rows), truth - [prior_of(row).hter for row in rows]
        errors -= errors.mean()
        self.tables_ = {
            "mean": vectors.mean(axis=0),
            "scale": (vectors.std(axis=0) + 1e-4) * np.float32(np.sqrt(vectors.shape[1])),
        }
        chosen = np.linspace(0, len(rows) - 1, min(len(rows), _LANDMARKS)).astype(int)
        landmarks = self.tables_["landmarks"] = self._scaled(vectors[chosen]).astype(np.float16)
        self.landmarks_ = landmarks.astype(np.float32)
        between = rbf_kernel(landmarks.astype(float), gamma=_GAMMA)
        if len(chosen) == len(rows):
            system, wanted = between + _SHRINKAGE * np.eye(len(chosen)), errors
        else:
            system = _SHRINKAGE * between + _JITTER * np.eye(len(chosen))
            wanted = np.zeros(len(chosen))
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                part = self._kernel(vectors[start : start + _ROWS_AT_ONCE])
                system += part.T @ part
                wanted += part.T @ errors[start : start + _ROWS_AT_ONCE]
        self.tables_["weights"] = solve(system, wanted, assume_a="pos")
        return self

    def load(self, folder: Path) -> Self:
        self.landmarks_ = super().load(folder).tables_["landmarks"].astype(np.float32)
        return self

    def measure(self, rows: Sequence[Row]) -> Columns:
        parts = (rows[at : at + _ROWS_AT_ONCE] for at in range(0, len(rows), _ROWS_AT_ONCE))
        found = [self._kernel(_vectors(part)) @ self.tables_["weights"] for part in parts]
        return of_segments(np.concatenate(found)[:, None], rows)

    def _scaled(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray((vectors - self.tables_["mean"]) / self.tables_["scale"])

    def _kernel(self, vectors: NDArray[np.float32]) -> Floats:
        """In single precision, which `rbf_kernel` would double, and its time with it."""
        scaled, landmarks = self._scaled(vectors), self.landmarks_
        lengths = np.vecdot(scaled, scaled)[:, None] + np.vecdot(landmarks, landmarks)
        return np.asarray(np.exp(_GAMMA * (2 * scaled @ landmarks.T - lengths)), dtype=float)


def _vectors(rows: Sequence[Row]) -> NDArray[np.float32]:
    if len(found := [row.reading.vector for row in rows if row.reading]) < len(rows):
        raise MissingResourceError("It needs the base model to have read the rows.")
    return np.array(found, dtype=np.float32)
