"""A model folder as one zip file, to store it or to hand it on."""

import io
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from scoring import folder
from scoring.errors import ScoringError
from scoring.model import Model

MOST_UNPACKED_BYTES, MOST_FILES = 2 * 1024**3, 200


def pack(model: Model) -> bytes:
    with tempfile.TemporaryDirectory() as scratch, io.BytesIO() as data:
        folder.save(model, root := Path(scratch))
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in sorted(root.rglob("*")):
                archive.write(path, path.relative_to(root))
        return data.getvalue()


def unpack(data: bytes) -> Model:
    """The folder may be at the top of the archive, or inside another folder."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                files = archive.infolist()
                if len(files) > MOST_FILES or sum(f.file_size for f in files) > MOST_UNPACKED_BYTES:
                    raise ScoringError("The archive holds far more than a model does.")
                archive.extractall(scratch)  # which keeps every path inside `scratch`
        except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
            raise ScoringError("This is no zip file that can be opened.") from error
        names = (PurePosixPath(each.filename) for each in files)
        if not any(name.name == folder.MANIFEST for name in names):
            raise ScoringError(f"This is no model: the archive has no {folder.MANIFEST}.")
        found = min(Path(scratch).rglob(folder.MANIFEST), key=lambda path: len(path.parts))
        return folder.load(found.parent, "the archive")
