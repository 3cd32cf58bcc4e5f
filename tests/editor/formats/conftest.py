import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of public files, whose licences keep them out of the repository."""
    folder = Path(os.environ.get("EMENDO_SHARED", Path(__file__).parents[4] / "shared"))
    if not (folder / "formats").is_dir():
        pytest.skip("EMENDO_SHARED does not name the folder of public files")
    return folder
