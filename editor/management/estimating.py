"""What the commands that run a model share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from pathlib import Path

from django.core.management import CommandError

from editor.languages import Pair
from editor.management.file_command import progress
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.base.reading import Reading
from scoring.estimator import Estimator
from scoring.rows import Estimate, Row
from scoring.values import part_of

_ROWS_AT_ONCE = 1000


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


@cache
def _encoder() -> Encoder:
    with progress("Starting") as report:
        return Encoder(install(report))


def read_with_base(rows: Sequence[Row], start: float = 0, end: float = 1) -> None:
    """`start` and `end` are the shares of the whole job that are done before and after it."""
    encoder = _encoder()
    with progress("Reading with the base model") as report:
        encoder.read(rows, part_of(report, start, end))


def estimates(model: Estimator, rows: Sequence[Row]) -> Iterator[tuple[Row, Estimate]]:
    """Copies of the rows, some at a time, so that their words and readings do not pile up."""
    to_come = Counter((row.source, row.draft) for row in rows)
    repeated: dict[tuple[str, str], Reading | None] = {}
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        some = [copy(row) for row in rows[at : at + _ROWS_AT_ONCE]]
        for row in some:
            row.reading = repeated.get((row.source, row.draft))
        if model.needs_base:
            read_with_base(some, at / len(rows), (at + len(some)) / len(rows))
        to_come.subtract((row.source, row.draft) for row in some)
        for row in some:
            if to_come[texts := (row.source, row.draft)]:
                repeated[texts] = row.reading
            else:
                repeated.pop(texts, None)
        yield from zip(some, model.estimate(some), strict=True)
