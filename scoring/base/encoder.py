"""Running the base model on the CPU."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file

from scoring.base import heads
from scoring.base.installation import HEADS, PIECES
from scoring.base.reading import Reading
from scoring.base.windows import Window, load_pieces, make_windows
from scoring.rows import Row

_BATCH_PIECES = 512
_ROWS_AT_ONCE = 512
_MOST_THREADS = 8


def usable_cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return len(allowed) if allowed else os.cpu_count() or 1


class Encoder:
    """The installed base model. Each thread runs whole batches, which beats sharing one."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._threads = threads or min(usable_cores(), _MOST_THREADS)
        threading = {"inter_threads": self._threads, "intra_threads": 1}
        with ThreadPoolExecutor(1) as beside:  # both are slow to load, and only one holds the GIL
            network = beside.submit(
                ctranslate2.Encoder, str(folder), compute_type="int8", **threading
            )
            self._pieces = load_pieces(folder / PIECES)
        self._network = network.result()
        self._heads = load_file(folder / HEADS)

    def read(
        self, rows: Sequence[Row], progress: Callable[[float], None] = lambda share: None
    ) -> None:
        """Give each row its reading. A repeated source and draft is computed once."""
        alike: dict[tuple[str, str], list[Row]] = {}
        for row in rows:
            if row.reading is None:
                alike.setdefault((row.source, row.draft), []).append(row)
        groups = list(alike.values())
        for start in range(0, len(groups), _ROWS_AT_ONCE):
            progress(start / len(groups))
            part = groups[start : start + _ROWS_AT_ONCE]
            for group, reading in zip(part, self._read([g[0] for g in part]), strict=True):
                for row in group:
                    row.reading = reading

    def _read(self, rows: Sequence[Row]) -> list[Reading]:
        by_row = [make_windows(self._pieces, row.source, row.draft_words) for row in rows]
        batches = list(_batches([window for windows in by_row for window in windows]))
        found: dict[Window, heads.Prediction] = {}
        with ThreadPoolExecutor(self._threads) as pool:
            for batch, predictions in zip(batches, pool.map(self._run, batches), strict=True):
                found.update(zip(batch, predictions, strict=True))
        return [_stitch(windows, [found[window] for window in windows]) for windows in by_row]

    def _run(self, batch: list[Window]) -> list[heads.Prediction]:
        output = self._network.forward_batch([window.ids for window in batch])
        return [
            heads.predict(vectors[: len(window.ids)], window, self._heads)
            for vectors, window in zip(np.asarray(output.last_hidden_state), batch, strict=True)
        ]


def _batches(windows: list[Window]) -> Iterator[list[Window]]:
    """Windows of like length, longest first so that the threads finish together."""
    windows = sorted(windows, key=lambda window: -len(window.ids))
    start = 0
    while start < len(windows):
        size = max(1, _BATCH_PIECES // len(windows[start].ids))
        yield windows[start : start + size]
        start += size


def _stitch(windows: list[Window], parts: list[heads.Prediction]) -> Reading:
    sizes = [len(window.ids) for window in windows]
    values = [
        np.average([(part.hter, part.assessment) for part in parts], axis=0, weights=sizes),
        *(part.word_logits for part in parts),
        *(part.gap_logits[:-1] for part in parts),  # the next window starts with the same gap
        parts[-1].gap_logits[-1:],
    ]
    vector = np.average([part.vector for part in parts], axis=0, weights=sizes)
    return Reading(np.concatenate(values, dtype=np.float32), vector.astype(np.float16))
