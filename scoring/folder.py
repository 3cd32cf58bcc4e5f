"""A model on disk: a manifest, and files in formats that cannot run code."""

import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import skops.io
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from scoring.base.shipping import base_id
from scoring.errors import ScoringError
from scoring.estimator import Scale
from scoring.intervals import Intervals
from scoring.learners import TRUSTED_TYPES
from scoring.model import Model
from scoring.resources import Resources
from scoring.signals import SIGNALS
from scoring.wiring import Wiring

FORMAT = 1
MANIFEST, LEARNERS, SEEN = "manifest.json", "learners.skops", "seen.safetensors"
SIGNAL_FOLDERS = "signals"
_PLAIN_FIELDS = ("recipe", "method", "pair", "seed", "target", "word_threshold")
_DAMAGE = (BadZipFile, KeyError, OSError, SafetensorError, StopIteration, TypeError, ValueError)


def check_writable(folder: Path) -> None:
    """Refuse a place that holds anything but an earlier model."""
    if folder.is_file() or (any(folder.glob("*")) and not (folder / LEARNERS).exists()):
        raise ScoringError(f"{folder} holds something else. Choose a new or empty folder.")


def save(model: Model, folder: Path) -> None:
    """Write a model. An earlier one in the folder stays whole until the new one is complete."""
    check_writable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {
        "format": FORMAT,
        **{name: getattr(model, name) for name in _PLAIN_FIELDS},
        "scale": model.scale,
        "signals": list(model.signals),
        "wiring": asdict(model.wiring),
        "intervals": asdict(model.intervals),
        "base": base_id() if model.needs_base else None,
    }
    with tempfile.TemporaryDirectory(dir=folder) as name:
        draft = Path(name)
        for signal_name, signal in model.signals.items():
            (draft / SIGNAL_FOLDERS / signal_name).mkdir(parents=True)
            signal.save(draft / SIGNAL_FOLDERS / signal_name)
        skops.io.dump(model.learners, draft / LEARNERS)
        save_file({"groups": np.array(sorted(model.seen))}, draft / SEEN)
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
        shutil.rmtree(folder / SIGNAL_FOLDERS, ignore_errors=True)
        for file in list(draft.iterdir()):
            file.replace(folder / file.name)


def load(folder: Path, name: str = "") -> Model:
    """`name` is what errors call the folder."""
    if not (folder / MANIFEST).is_file():
        raise ScoringError(f"{folder} is not a model folder: it has no {MANIFEST}.")
    try:
        return _load(folder, name or str(folder))
    except _DAMAGE as error:
        raise ScoringError(f"The model in {name or folder} is damaged. Train it again.") from error


def _load(folder: Path, place: str) -> Model:
    manifest = json.loads((folder / MANIFEST).read_text())
    if manifest["format"] > FORMAT:
        raise ScoringError(f"The model in {place} needs a newer version of Emendo.")
    if manifest["base"] and manifest["base"] != base_id():
        raise ScoringError(f"The model in {place} was fitted to another base model. Retrain it.")
    resources = Resources(manifest["pair"])
    return Model(
        **{name: manifest[name] for name in _PLAIN_FIELDS},
        scale=Scale(*manifest["scale"]) if manifest["scale"] else None,
        signals={
            name: SIGNALS[name](resources).load(folder / SIGNAL_FOLDERS / name)
            for name in manifest["signals"]
        },
        learners=skops.io.load(folder / LEARNERS, trusted=TRUSTED_TYPES),
        wiring=Wiring(**manifest["wiring"]),
        intervals=Intervals(**manifest["intervals"]),
        seen=frozenset(load_file(folder / SEEN)["groups"].tolist()),
    )
