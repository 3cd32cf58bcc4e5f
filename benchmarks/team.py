"""People who use a running installation over HTTP, and SQL to see what it really stored."""

import sqlite3
import subprocess
import threading
import time
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from typing import Any, NamedTuple
from uuid import uuid4

import httpx
import psycopg

from benchmarks import servers
from benchmarks.harness import until

_CSRF = "a" * 32
_SIGN_UP = """
from django.test import Client
from editor.languages import Pair
from editor.models import Role, User
from editor.services import projects, tokens

admin = User.objects.create(username="admin", is_admin=True)
project = projects.create(admin, "Handbook", "Client A", Pair(*{pair}))
print(tokens.create(admin, "Benchmark"))
people = [User.objects.create(username=f"translator{{n}}") for n in range({count})]
for user in people:
    project.memberships.create(user=user, role=Role.TRANSLATOR)
for user in [admin, *people]:
    (browser := Client()).force_login(user)
    print(browser.cookies["sessionid"].value)
"""


class Save(NamedTuple):
    document: int
    position: int
    revision: int
    save_id: str
    text: str


class Translator:
    """Confirms their own segments in turn. Like the editor, sends a save until it is answered."""

    def __init__(self, browser: httpx.Client) -> None:
        self.browser, self.document, self.positions = browser, 0, range(0)
        self.acknowledged: list[Save] = []
        self.seconds: list[float] = []
        self.errors: list[str] = []

    def work(self, pause: float, stop: threading.Event, delay: float = 0) -> None:
        due, save = time.monotonic() + delay, None
        while not stop.wait(max(due - time.monotonic(), 0)):
            due, save = time.monotonic() + pause, save or self.next_save()
            if self.send(save):
                self.acknowledged.append(save)
                save = None

    def send(self, save: Save) -> bool:
        form = save._asdict() | {"action": "confirm", "revision": save.revision - 1}
        path, began = f"/documents/{save.document}/segments/{save.position}/", time.perf_counter()
        try:
            answer = self.browser.post(path, data=form | {"seconds": 5, "keystrokes": 20})
        except httpx.TransportError as error:
            self.errors.append(type(error).__name__)
            return False
        self.seconds.append(time.perf_counter() - began)
        if answer.status_code != HTTPStatus.OK or answer.json()["revision"] != save.revision:
            self.errors.append(f"HTTP {answer.status_code}")
            return False
        return True

    def next_save(self) -> Save:
        place = self.document, self.positions[len(self.acknowledged) % len(self.positions)]
        revision, save_id = sum(each[:2] == place for each in self.acknowledged) + 1, uuid4().hex
        return Save(*place, revision, save_id, f"This is the translation marked {save_id[:8]}.")


class Team:
    """An admin and translators, signed in to a new installation, with one project."""

    def __init__(
        self, web: servers.Server, translators: int, pair: tuple[str, str] = ("ro", "en")
    ) -> None:
        self.web = web
        self.environment: Mapping[str, str] = web.options["env"]
        sign_up = _SIGN_UP.format(count=translators, pair=pair)
        command = [servers.EMENDO, "shell", "-v0", "-c", sign_up]
        token, *keys = subprocess.check_output(command, env=self.environment, text=True).split()
        self.api = servers.client(f"{web.url}/api/v1", headers={"Authorization": f"Bearer {token}"})
        self.admin, *browsers = (
            servers.client(
                web.url,
                cookies={"sessionid": key, "csrftoken": _CSRF},
                headers={"X-CSRFToken": _CSRF, "Connection": "close"},
            )
            for key in keys
        )
        self.translators = [Translator(browser) for browser in browsers]

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        database: Any
        if url := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(f"{self.environment['EMENDO_HOME']}/emendo.sqlite3", 30)
            database.isolation_level = None
        with closing(database):
            cursor = database.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def value(self, query: str) -> Any:
        return self.sql(f"SELECT {query}")[0][0]

    def expect(self, condition: str) -> None:
        """A page that refuses also redirects, and that would pass for a quick success."""
        if not self.value(condition):
            raise RuntimeError(f"It is not so that {condition}.")

    def wait_for(self, condition: str, seconds: float = 300) -> float:
        return until(lambda: self.value(condition), seconds)

    def get(self, path: str) -> httpx.Response:
        return self.admin.get(path).raise_for_status()

    def post(
        self, path: str, file: bytes = b"", called: str = "table.tsv", /, **form: object
    ) -> httpx.Response:
        answer = self.admin.post(path, data=form, files={"file": (called, file)} if file else None)
        return answer if answer.is_redirect else answer.raise_for_status()

    def call(self, method: str, path: str, **content: Any) -> httpx.Response:
        return self.api.request(method, path, **content).raise_for_status()

    def upload(self, file: bytes, name: str = "table.tsv", project: int = 1) -> int:
        self.post(f"/projects/{project}/upload/", file, name)
        return int(self.value("max(id) FROM editor_document"))

    def wait_for_import(self, document: int) -> None:
        self.wait_for(f"status = 'done' FROM editor_document WHERE id = {document}")

    def wait_for_scores(self, seconds: float = 300) -> float:
        return self.wait_for(
            "count(*) = 0 FROM editor_segment WHERE queue_rank IS NOT NULL", seconds
        )

    def lost_and_doubled(self) -> tuple[int, int]:
        """Acknowledged saves that are not in the history, and saves that are in it twice."""
        stored = self.sql(
            "SELECT document_id, position, number, save_id, text FROM editor_revision "
            "JOIN editor_segment s ON s.id = segment_id WHERE save_id <> ''"
        )
        acknowledged = {save for each in self.translators for save in each.acknowledged}
        return len(acknowledged - set(stored)), len(stored) - len({row[3] for row in stored})
