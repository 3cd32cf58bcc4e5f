"""The peer: Weblate on loopback, with gunicorn and a Celery worker, and nothing that calls out."""

import io
import os
import re
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks import servers
from benchmarks.harness import until

_SETTINGS = """
from weblate.settings_example import *

DEBUG = ENABLE_AVATARS = WEBSITE_ALERTS_ENABLED = CREATE_GLOSSARIES = False
WEBLATE_MACHINERY = ()
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
LOGGING = {{"version": 1}}
SECRET_KEY, SITE_DOMAIN = "{key}", "127.0.0.1:{port}"
SITE_URL = "http://" + SITE_DOMAIN
OTP_WEBAUTHN_RP_ID, OTP_WEBAUTHN_ALLOWED_ORIGINS = "localhost", ["https://localhost"]
DATA_DIR, CACHE_DIR = "{home}/data", "{home}/cache"
MEDIA_ROOT, STATIC_ROOT = DATA_DIR + "/media", CACHE_DIR + "/static"
DATABASES["default"].update(USER="emendo", PORT="{database_port}")
CACHES["default"]["LOCATION"], CACHES["avatar"]["LOCATION"] = "{redis}/1", CACHE_DIR + "/avatar"
CELERY_BROKER_URL = CELERY_RESULT_BACKEND = "{redis}/2"
"""
_SIGN_UP = """
from django.test import Client
from weblate.auth.models import User
from weblate.trans.models import Project

for n in range({projects}):
    Project.objects.create(name=f"Job {{n}}", slug=f"job{{n}}")
admin = User.objects.get(username="admin")
(browser := Client()).force_login(admin, "weblate.accounts.auth.WeblateUserBackend")
print(browser.cookies["sessionid"].value, admin.auth_token.key)
"""
_QUEUES = "celery,notify,memory,translate,backup"
_FORM = re.compile(r"<form[^>]*save-zen.*?</form>", re.DOTALL)
_HIDDEN = re.compile(r'<input\s+type="hidden"\s+name="(\w+)"\s+value="([^"]*)"')


class Weblate:
    def __init__(self, url: str, session: str, token: str, database: psycopg.Connection) -> None:
        self._browser = servers.client(
            url, cookies={"sessionid": session}, headers={"Connection": "close"}
        )
        self._api = servers.client(url, headers={"Authorization": f"Token {token}"})
        self._database, self._uploads = database, 0
        self._path = ""

    def upload(self, xliff: bytes, units: int) -> float:
        """Into a project of its own. It counts as editable once its units are in the database."""
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("de.xlf", xliff)
        project, self._uploads = f"job{self._uploads}", self._uploads + 1
        self._path, began = f"{project}/file/de/", time.perf_counter()
        component = {"name": "File", "slug": "file", "file_format": "xliff", "filemask": "*.xlf"}
        self._api.post(
            f"/api/projects/{project}/components/",
            data=component | {"new_lang": "none"},
            files={"zipfile": ("file.zip", data.getvalue())},
        ).raise_for_status()
        stored = (
            "SELECT count(*) FROM trans_unit u JOIN trans_translation t ON t.id = translation_id "
            "JOIN trans_component c ON c.id = component_id JOIN trans_project p "
            "ON p.id = project_id WHERE language_code = 'de' AND p.slug = %s"
        )
        until(lambda: self._database.execute(stored, [project]).fetchall() == [(units,)], 600)
        return time.perf_counter() - began

    def open(self) -> None:
        """Its list editor, which shows 20 units."""
        self._browser.get(f"/zen/{self._path}").raise_for_status()

    def save(self, position: int, text: str) -> float:
        """Fetching the unit's form is not counted."""
        page = self._browser.get(f"/zen/{self._path}?offset={position + 1}").text
        hidden = _HIDDEN.findall(_FORM.findall(page)[0])
        form = {name: unescape(value) for name, value in hidden} | {
            "target_0": text,
            "review": "20",
        }
        began = time.perf_counter()
        answer = self._browser.post(f"/js/save-zen/{self._path}", data=form)
        if not answer.raise_for_status().json()["translationsum"]:
            raise RuntimeError(f"Weblate refused a save: {answer.text}")
        return time.perf_counter() - began

    def export(self) -> bytes:
        return self._browser.get(f"/download/{self._path}").raise_for_status().content


@contextmanager
def running(venv: Path, beside: Mapping[str, str], uploads: int) -> Iterator[Weblate]:
    """On the PostgreSQL and Redis servers of the Emendo that has the environment `beside`."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        url, port, programs = beside["DATABASE_URL"], servers.free_port(), venv.resolve() / "bin"
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("CREATE DATABASE weblate")
        places = {"home": home, "database_port": urlsplit(url).port, "redis": beside["REDIS_URL"]}
        settings = _SETTINGS.format(key=os.urandom(32).hex(), port=port, **places)
        Path(home, "peer_settings.py").write_text(settings)
        environment = os.environ | {"PYTHONPATH": home, "DJANGO_SETTINGS_MODULE": "peer_settings"}

        def manage(*arguments: str) -> str:
            command = [str(programs / "weblate"), *arguments]
            return subprocess.check_output(command, env=environment, text=True)

        manage("migrate")
        manage("collectstatic", "--noinput")
        manage("createadmin")
        *_, session, token = manage("shell", "-c", _SIGN_UP.format(projects=uploads)).split()
        web = (
            f"{programs}/gunicorn weblate.wsgi -b 127.0.0.1:{port} -w 2 -t 600 --log-level warning"
        )
        worker = f"{programs}/celery -q -A weblate.utils worker -Q {_QUEUES} -c 2 -l error"
        stack.enter_context(servers.Server(web, "", lambda: servers.listens(port), env=environment))
        stack.enter_context(servers.Server(worker, env=environment | {"C_FORCE_ROOT": "1"}))
        own = stack.enter_context(psycopg.connect(url, dbname="weblate", autocommit=True))
        yield Weblate(f"http://127.0.0.1:{port}", session, token, own)
