"""The waits in a real, new installation: server, worker and database, through the pages."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import django
from django.core.files.base import ContentFile
from django.test import Client

from benchmarks.harness import Results


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def wait_for(done: Callable[[], object]) -> float:
    def poll() -> None:
        while not done():
            time.sleep(0.05)

    return timed(poll)


def measure(table: bytes, labels: bytes) -> Results:
    """Set up, import, score, edit, retrain and rescore. The worker's memory is its peak in all."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            EMENDO_HOME=home,
            EMENDO_CACHE=f"{home}/cache",
            DJANGO_SETTINGS_MODULE="qe_site.settings",
        )
        command = [str(Path(sys.executable).with_name("emendo")), "start", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                server.stdout.readline()
                django.setup()
                results = _use(table, labels)
            finally:
                server.terminate()
        del os.environ["EMENDO_CACHE"]
    return results | {"worker_mb": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024}


def _use(table: bytes, labels: bytes) -> Results:
    # These need Django to be set up on the new installation first.
    import qe_site.celery  # noqa: F401, PLC0415
    from editor import models  # noqa: PLC0415
    from editor.services import scoring_queue  # noqa: PLC0415

    def finished(job: type[models.Job]) -> Callable[[], bool]:
        return job._default_manager.filter(status=models.Status.DONE).exists

    def scored() -> bool:
        return not scoring_queue.waiting().exists()

    browser = Client(headers={"host": "localhost"})
    browser.force_login(models.User.objects.create(username="admin", is_admin=True))
    browser.post("/projects/new/", {"name": "A", "source_language": "ro", "target_language": "en"})
    results: Results = {"base_setup_seconds": wait_for(finished(models.BaseSetup))}

    browser.post("/projects/1/upload/", {"file": ContentFile(table, "a.tsv")})
    results["import_seconds"] = wait_for(finished(models.Document))
    segments = models.Segment.objects.count()
    results["worker_segments_per_second"] = segments / wait_for(scored)

    def save(position: int) -> None:
        edit = {"save_id": "a", "text": "Done.", "revision": 0, "seconds": 1, "keystrokes": 5}
        browser.post(f"/documents/1/segments/{position}/", edit | {"confirm": True})

    opens = [timed(lambda: browser.get("/documents/1/")) for _ in range(20)]
    results["open_editor_ms"] = 1000 * statistics.median(opens)
    saves = [timed(partial(save, position)) for position in range(20)]
    results["save_ms"] = 1000 * statistics.median(saves)

    browser.post("/training/1/ro/en/upload/", {"file": ContentFile(labels, "b.tsv")})
    wait_for(finished(models.LabelUpload))
    browser.post("/training/1/ro/en/retrain/", {"recipe": "default"})
    results["retrain_seconds"] = wait_for(finished(models.ModelVersion))
    browser.post("/training/1/ro/en/promote/1/")
    results["rescored_per_second"] = segments / wait_for(scored)
    results["export_ms"] = 1000 * timed(lambda: browser.post("/documents/1/export/"))
    return results
