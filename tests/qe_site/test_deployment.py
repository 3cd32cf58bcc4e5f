import os
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import connection

from editor.models import Revision
from tests.editor.conftest import *  # noqa: F403  (the fixtures)


@pytest.fixture
def emendo(tmp_path):
    def run(arguments, **environment):
        return subprocess.run(
            [Path(sys.executable).with_name("emendo"), *arguments.split()],
            env=os.environ | {"EMENDO_HOME": str(tmp_path), **environment},
            capture_output=True,
            text=True,
            check=False,
        )

    return run


def test_djangos_deployment_checks_find_nothing_behind_tls(emendo):
    done = emendo(
        "check --deploy --fail-level WARNING",
        EMENDO_URL="https://emendo.example.com",
        EMENDO_SECRET_KEY=secrets.token_urlsafe(50),
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (0 silenced)" in done.stdout


def test_a_full_disk_is_an_error_and_the_same_save_works_later(client, cast, table):
    document = table(("Unu.", "One."))
    client.force_login(cast.translator)
    client.raise_request_exception = False
    path, text = f"/documents/{document.pk}/segments/0/", "A long translation. " * 200
    edit = {"save_id": "a", "revision": 0, "action": "confirm", "seconds": 1, "keystrokes": 1}
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # it cannot go below the present size
    try:
        assert client.post(path, edit | {"text": text}).status_code >= 500
    finally:
        connection.close()
    assert (document.segments.get().target, Revision.objects.count()) == ("One.", 0)
    assert client.post(path, edit | {"text": text}).json()["revision"] == 1
