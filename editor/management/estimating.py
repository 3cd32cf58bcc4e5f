"""What the commands that run a model share."""

from collections.abc import Sequence
from pathlib import Path

from django.core.management import CommandError

from editor.languages import Pair
from editor.management.file_command import progress
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.estimator import Estimator
from scoring.rows import Estimate, Row


def choose_model(path: Path | None, pair: Pair) -> Estimator:
    """The model in a folder or, with none, the base model."""
    if path is None:
        return shipped_calibration(pair.code)
    # scikit-learn takes a second to import, and the base model alone does not need it.
    from scoring import folder  # noqa: PLC0415

    model = folder.load(path)
    if model.pair and pair.contradicts(own := Pair(*model.pair.split("-"))):
        raise CommandError(f"The model in {path} is for {own}, but the file is {pair}.")
    return model


def read_with_base(rows: Sequence[Row]) -> None:
    with progress("Starting") as report:
        encoder = Encoder(install(report))
    with progress("Reading with the base model") as report:
        encoder.read(rows, report)


def estimate(model: Estimator, rows: Sequence[Row]) -> list[Estimate]:
    if model.needs_base:
        read_with_base(rows)
    return model.estimate(rows)
