"""The folder that holds all of an installation's data."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_home() -> Path:
    """EMENDO_HOME, made if it is new. It holds clients' text, so only its owner may enter."""
    home = Path(os.environ.get("EMENDO_HOME") or user_data_path("emendo")).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    (home / "queue").mkdir(exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    """This installation's own key, made on first use."""
    path = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
