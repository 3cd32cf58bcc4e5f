"""From tuned weights to the files that ship: the packed delta, and its calibration on dev."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save
from scipy.optimize import lsq_linear
from sklearn.linear_model import LogisticRegression

from scoring.base import shipping
from scoring.base.calibration import ANY_PAIR, Calibration, logits, summary
from scoring.base.encoder import Encoder
from scoring.base.installation import WEIGHTS, build, checksum
from scoring.base.training.examples import PAIRS, dev_examples
from scoring.intervals import Intervals
from scoring.metrics import Tags, best_threshold, gap_tags, word_tags
from scoring.rows import Row
from scoring.values import Floats

# For a reading's summary, then the intercept. Real drafts seldom leave much out, so left to itself
# the fit gives gaps too little weight to notice half a translation.
_LEAST_WEIGHTS = (0, 0, 0, 1.5, -np.inf)


def release(tuned: Path, public: Mapping[str, Path], data: Path, folder: Path) -> None:
    """Write the delta and its manifest into `folder`, calibrated through the int8 path."""
    delta = {}
    with safe_open(public[WEIGHTS], "numpy") as file:
        for name, weight in load_file(tuned).items():
            before = None if name.startswith("head.") else file.get_tensor(name)
            delta.update(shipping.pack(name, weight, before))
    delta_file = folder / shipping.DELTA.name
    delta_file.write_bytes(save(delta))

    dev = {
        pair: [Row(row.source, row.draft, row.post_edit) for row in dev_examples(data, pair)]
        for pair in PAIRS
    }
    dev[ANY_PAIR] = [row for rows in dev.values() for row in rows]
    with tempfile.TemporaryDirectory() as scratch:
        build(public, delta_file, Path(scratch) / "model")
        Encoder(Path(scratch) / "model").read(dev[ANY_PAIR])
    manifest = {
        "id": checksum(delta_file)[:12],
        "public": {name: checksum(path) for name, path in public.items()},
        "calibrations": {pair: asdict(calibrate(rows)) for pair, rows in dev.items()},
    }
    (folder / shipping.MANIFEST.name).write_text(json.dumps(manifest, indent=1) + "\n")


def calibrate(rows: Sequence[Row]) -> Calibration:
    """A line of five numbers barely fits 1,000 rows better than new ones, so no row is held out."""
    word_logits, gap_logits = logits(rows)
    truth = np.array([row.label.hter for row in rows])
    columns = np.column_stack([summary(rows), np.ones(len(rows))])
    lines = Calibration(
        segments=[0] * len(_LEAST_WEIGHTS),
        words=_platt(word_logits, word_tags(rows)),
        gaps=_platt(gap_logits, gap_tags(rows)),
        intervals=Intervals(0, 0),
        word_threshold=0.5,
    )
    by_rule = lines.apply(rows)[0]
    line = lsq_linear(columns, truth - by_rule, (_LEAST_WEIGHTS, np.inf), method="bvls")
    lines = replace(lines, segments=line.x.tolist())
    estimates = lines.estimate(rows)
    return replace(
        lines,
        intervals=Intervals.fit(np.array([estimate.hter for estimate in estimates]), truth),
        word_threshold=best_threshold(
            np.concatenate([e.words for e in estimates]), word_tags(rows)
        ),
    )


def _platt(values: Floats, tags: Tags) -> list[float]:
    line = LogisticRegression().fit(values[:, None], tags)
    return [float(line.coef_[0, 0]), float(line.intercept_[0])]
