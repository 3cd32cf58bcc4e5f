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

from benchmarks.servers import Server

_CSRF = "a" * 32
_SIGN_UP = """
from django.test import Client
from editor.languages import Pair
from editor.models import Role, User
from editor.services import projects

admin = User.objects.create(username="admin", is_admin=True)
project = projects.create(admin, "Handbook", "Client A", Pair("ro", "en"))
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

    def __init__(self, web: Server, translators: int) -> None:
        self.environment: Mapping[str, str] = web.options["env"]
        command = [web.command[0], "shell", "-v0", "-c", _SIGN_UP.format(count=translators)]
        keys = subprocess.check_output(command, env=self.environment, text=True).split()
        self.admin, *browsers = (
            httpx.Client(
                base_url=web.url,
                cookies={"sessionid": key, "csrftoken": _CSRF},
                headers={"X-CSRFToken": _CSRF, "Connection": "close"},
                timeout=60,
                trust_env=False,
                verify=False,  # it is plain HTTP, and loading certificates is slow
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
        with closing(database):
            cursor = database.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def value(self, query: str) -> Any:
        return self.sql(f"SELECT {query}")[0][0]

    def wait_for(self, condition: str, seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        while not self.value(condition):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)
            time.sleep(0.25)

    def post(self, path: str, table: bytes = b"", **form: str) -> None:
        files = {"file": ("table.tsv", table)} if table else None
        if not (answer := self.admin.post(path, data=form, files=files)).is_redirect:
            raise RuntimeError(f"{path} answered {answer.status_code}.")

    def upload(self, table: bytes) -> int:
        self.post("/projects/1/upload/", table)
        return int(self.value("max(id) FROM editor_document"))

    def wait_for_import(self, document: int) -> None:
        self.wait_for(f"status = 'done' FROM editor_document WHERE id = {document}")

    def wait_for_scores(self) -> None:
        self.wait_for("count(*) = 0 FROM editor_segment WHERE queue_rank IS NOT NULL")

    def lost_and_doubled(self) -> tuple[int, int]:
        """Acknowledged saves that are not in the history, and saves that are in it twice."""
        stored = self.sql(
            "SELECT document_id, position, number, save_id, text FROM editor_revision "
            "JOIN editor_segment s ON s.id = segment_id WHERE save_id <> ''"
        )
        acknowledged = {save for each in self.translators for save in each.acknowledged}
        return len(acknowledged - set(stored)), len(stored) - len({row[3] for row in stored})
