"""A real, new installation to measure: server, worker and database, used through its pages."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.core.files.base import ContentFile
from django.test import Client


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def wait_for(done: Callable[[], object]) -> float:
    def poll() -> None:
        while not done():
            time.sleep(0.05)

    return timed(poll)


class Installation:
    """Its admin is signed in, and has one project from Romanian to English."""

    def __init__(self, url: str, pid: int) -> None:
        import qe_site.celery  # noqa: F401, PLC0415  (it needs the new installation's settings)

        self.url, self.pages = url, Client(headers={"host": "localhost"})
        self.pid = pid
        admin = apps.get_model("editor.User").objects.create(username="admin", is_admin=True)
        self.pages.force_login(admin)
        self.add_project()

    def add_project(self) -> None:
        project = {"name": "A", "source_language": "ro", "target_language": "en"}
        self.pages.post("/projects/new/", project)

    def upload(self, path: str, table: bytes) -> None:
        self.pages.post(path, {"file": ContentFile(table, "table.tsv")})

    def wait_for_jobs(self, kind: str) -> float:
        jobs = apps.get_model("editor", kind).objects
        return wait_for(lambda: jobs.exists() and not jobs.exclude(status="done").exists())

    def wait_for_scores(self) -> float:
        waiting = apps.get_model("editor.Segment").objects.filter(queue_rank__isnull=False)
        return wait_for(lambda: not waiting.exists())


@contextmanager
def running() -> Iterator[Installation]:
    """It starts with no converted base model. Django allows one of these in a process."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EMENDO_HOME=home, DJANGO_SETTINGS_MODULE="qe_site.settings")
        command = [str(Path(sys.executable).with_name("emendo")), "start", "--port", "0"]
        environment = os.environ | {"EMENDO_CACHE": f"{home}/cache"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
            try:
                assert server.stdout
                url = next(w for w in server.stdout.readline().split() if w.startswith(b"http"))
                django.setup()
                yield Installation(url.decode().rstrip("/"), server.pid)
            finally:
                server.terminate()


def drafts(shared: Path, count: int) -> bytes:
    """A table of real drafts to edit. Past the first 2,000, they repeat."""
    lines = (shared / "data/mlqe-pe/ro-en.train.tsv").read_bytes().splitlines()[:2001]
    header, *rows = (b"\t".join(line.split(b"\t")[:2]) for line in lines)
    return b"\n".join([header, *(rows[at % len(rows)] for at in range(count))])
