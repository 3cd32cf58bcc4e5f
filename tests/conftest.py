import csv
import os
from pathlib import Path

import pytest
from hypothesis import settings

from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.estimator import primed
from scoring.rows import Row

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "editor" / "sample"


@pytest.fixture(scope="session")
def shared():
    """The folder of public data, which is not part of the project."""
    folder = Path(os.environ.get("EMENDO_SHARED") or ROOT.parent / "shared")
    if not folder.is_dir():
        pytest.skip("EMENDO_SHARED does not name the folder of public data")
    return folder


@pytest.fixture(scope="session")
def base_folder():
    """The real base model, downloaded on first use."""
    return install()


@pytest.fixture(scope="session")
def encoder(base_folder):
    return Encoder(base_folder)


@pytest.fixture(scope="session")
def past_work():
    """The sample's 500 post-edits, which the base model has never seen."""
    return SAMPLE / "past-post-edits.tsv"


@pytest.fixture(scope="session")
def rows(past_work, encoder):
    with past_work.open(encoding="utf-8", newline="") as file:
        _, *lines = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [Row(*line) for line in lines]
    encoder.read(rows)
    return primed(rows, shipped_calibration())
