"""The base model's one-time set-up: download, merge, convert."""

import hashlib
import io
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path
from safetensors.numpy import load_file, save_file

from scoring.base.shipping import DELTA, PUBLIC_MODEL, base_id, manifest
from scoring.errors import ScoringError

WEIGHTS, PIECES, HEADS = "model.safetensors", "tokenizer.json", "heads.safetensors"
Progress = Callable[[float, str], None]
_DOWNLOAD_SHARE = 0.85


def installed_folder() -> Path:
    """Where the converted model is kept. The folder exists only once it is complete."""
    return Path(os.environ.get("EMENDO_CACHE") or user_cache_path("emendo")) / f"base-{base_id()}"


def install(progress: Progress = lambda share, step: None) -> Path:
    """Set the base model up unless that is done, and return its folder."""
    folder = installed_folder()
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            public = public_files(progress)
            progress(_DOWNLOAD_SHARE, "Checking the base model")
            _check(public)
            progress(0.9, "Converting the base model")
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            build(public, DELTA, partial)
            partial.rename(folder)
    return folder


def build(public: Mapping[str, Path], delta_file: Path, folder: Path) -> None:
    """Write all that the encoder needs at run time into a new folder."""
    from scoring.base.conversion import convert  # noqa: PLC0415  (it loads PyTorch, if installed)

    folder.mkdir()
    delta = load_file(delta_file)
    convert(public[WEIGHTS], delta, folder)
    save_file({name: delta[name] for name in delta if name.startswith("head.")}, folder / HEADS)
    shutil.copyfile(public[PIECES], folder / PIECES)


def public_files(progress: Progress = lambda share, step: None) -> dict[str, Path]:
    """The public model's files: from the folder in EMENDO_BASE_WEIGHTS, or from Hugging Face."""
    if named := os.environ.get("EMENDO_BASE_WEIGHTS"):
        files = {name: Path(named) / name for name in (PIECES, WEIGHTS)}
        if missing := [name for name, path in files.items() if not path.is_file()]:
            raise ScoringError(f"EMENDO_BASE_WEIGHTS is {named}, which has no {missing[0]}.")
        return files

    # These are slow to load, and only the first run needs them.
    from huggingface_hub import hf_hub_download  # noqa: PLC0415
    from tqdm import tqdm  # noqa: PLC0415

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO(), mininterval=0.5)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            progress(_DOWNLOAD_SHARE * self.n / (self.total or 1), "Downloading the base model")

    try:
        return {
            PIECES: Path(hf_hub_download(PUBLIC_MODEL, PIECES)),
            WEIGHTS: Path(hf_hub_download(PUBLIC_MODEL, WEIGHTS, tqdm_class=Bar)),
        }
    except Exception as error:  # the client raises its own, its HTTP library's and the system's
        raise ScoringError(
            f"{PUBLIC_MODEL} could not be downloaded from Hugging Face ({type(error).__name__}). "
            f"Check the network and the free disk space, or put its {WEIGHTS} and {PIECES} in a "
            "folder and name that in EMENDO_BASE_WEIGHTS."
        ) from error


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _check(public: Mapping[str, Path]) -> None:
    """Our difference added to any other weights would give plausible nonsense."""
    for name, path in public.items():
        if checksum(path) != manifest()["public"][name]:
            raise ScoringError(f"{path} is not the {name} of {PUBLIC_MODEL}. Download it again.")
