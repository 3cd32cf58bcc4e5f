"""The real settings, on a scratch EMENDO_HOME."""

import atexit
import os
import shutil
import tempfile

os.environ["EMENDO_HOME"] = tempfile.mkdtemp(prefix="emendo-tests-")
atexit.register(shutil.rmtree, os.environ["EMENDO_HOME"], ignore_errors=True)

from qe_site.settings import *  # noqa: E402, F403
from qe_site.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
