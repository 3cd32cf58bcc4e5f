import logging
import subprocess

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection

from editor import backups
from editor.languages import Pair
from editor.models import Client, Deed, Job, Label, Segment
from editor.services import (
    candidates,
    glossary,
    jobs,
    plans,
    projects,
    scoring_queue,
    status,
    tokens,
    uploads,
    versions,
)
from qe_site.logs import Discreet
from scoring.base.encoder import Encoder
from tests.editor.conftest import column

KEPT = {"User", "Deed", "BaseSetup"}


@pytest.fixture
def admin(client, cast):
    client.force_login(cast.admin)
    return client


def test_health_names_the_queues_without_a_worker(client, transactional_db):
    status.report_worker(["imports", "scoring"])
    assert client.get("/health/").json() == {"status": "degraded", "unserved": ["training"]}
    status.report_worker(list(status.QUEUES))
    assert client.get("/health/").json()["status"] == "ok"


def test_no_kind_of_job_is_missing_from_the_table():
    assert set(jobs.KINDS) == {model for model in apps.get_models() if issubclass(model, Job)}


def test_a_failed_job_is_listed_and_can_be_tried_again(admin, table, work, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(uploads, "contents", lambda *arguments: 1 / 0)
        document = table(("Unu.", "One."))
    assert "Something went wrong" in admin.get("/status/").text
    admin.post(f"/status/retry/document/{document.pk}/")
    work()
    assert column(document, "target") == ["One."]
    assert "No job has failed" in admin.get("/status/").text


def test_a_segment_that_crashes_scoring_is_set_aside(admin, table, work, monkeypatch):
    read = Encoder.read

    def fragile(encoder, rows):
        if any(row.draft == "Two." for row in rows):
            raise ValueError("Two.")
        read(encoder, rows)

    with monkeypatch.context() as broken:
        broken.setattr(Encoder, "read", fragile)
        document = table(("Unu.", "One."), ("Doi.", "Two."), ("Trei.", "Three."))
    assert [each is None for each in column(document, "confidence")] == [False, True, False]
    assert "Scoring failed with ValueError" in admin.get("/status/").text
    admin.post("/status/retry/scoring/")
    work()
    assert None not in column(document, "confidence")


def test_a_segment_that_kills_its_worker_is_tried_alone_and_then_set_aside(document, project, work):
    scoring_queue.requeue(project.scope)
    work.lose()
    sizes = []
    for _ in range(scoring_queue.GIVEN_UP_AFTER):
        sizes.append(len(scoring_queue.claim(True)[0]))
        Segment.objects.update(claimed_until=None)  # as when the lease has run out
    assert sizes == [10, 10, 1, 1]
    scoring_queue.enqueue("score")
    work()
    assert [bool(each) for each in column(document, "set_aside")] == [True] + [False] * 9
    assert not scoring_queue.waiting().exists()


def test_the_log_has_what_was_done_and_not_what_was_refused(admin, cast, project):
    lanes = {"way": "confidence", "edit_from": 40, "ready_from": 80}
    admin.post(f"/projects/{project.pk}/lanes/save/", lanes | {"edit_from": 90})
    admin.post("/projects/new/", {})
    assert not Deed.objects.exists()
    admin.post(f"/projects/{project.pk}/lanes/save/", lanes)
    headers = {"Authorization": f"Bearer {tokens.create(cast.manager, 'tests')}"}
    at = f"/api/v1/projects/{project.pk}/thresholds"
    admin.put(at, {"edit_from": 1, "ready_from": 2}, "application/json", headers=headers)
    assert [deed.author for deed in Deed.objects.all()] == [cast.manager, cast.admin]
    assert admin.get("/log/").text.count("Set the lanes") == 2


def test_an_errors_message_stays_out_of_the_logs():
    text = "Confidential sentence"
    with pytest.raises(ValueError, match=text) as caught:
        int(text)
    for name in ("editor.services.jobs", "celery.app.trace"):
        message = "Job 3 failed" if name.startswith("editor") else f"It raised {caught.value}"
        record = logging.LogRecord(name, logging.ERROR, "", 0, message, (), caught._excinfo)
        logged = Discreet().format(record)
        assert "ValueError" in logged
        assert text not in logged


def test_deleting_a_client_leaves_nothing_of_it(
    admin, cast, project, document, save, add_past_work, work
):
    save(document, 0, "Edited.", "confirm")
    glossary.add(cast.admin, project, "a", "b", False, "")
    add_past_work(40)
    files = list(backups.stored_files(apps))
    at = f"/clients/{project.client_id}/delete/"
    assert "Nothing was deleted" in admin.post(at, {"name": "Another"}).text
    admin.post(at, {"name": "client a"})
    assert admin.get(f"/documents/{document.pk}/").status_code == 404
    assert "Client A" not in admin.get("/training/").text
    work()
    left = {model.__name__ for model in backups.tables(apps) if model._base_manager.exists()}
    assert left <= KEPT
    assert len(files) == 4
    assert not any(map(default_storage.exists, files))


def test_deleting_a_client_removes_the_versions_that_pooled_it(
    admin, cast, project, fixed_scores, add_past_work, work
):
    add_past_work(60)
    other = projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))
    plans.configure(cast.admin, other.scope, [project.client])
    version = candidates.retrain(cast.admin, other.scope)
    at = f"/clients/{project.client_id}/delete/"
    assert "Try again" in admin.post(at, {"name": "Client A"}).text
    work()
    version.refresh_from_db()
    versions.promote(cast.admin, other.scope, version)
    assert "Client B, version 1 (live)" in admin.get(at).text
    admin.post(at, {"name": "Client A"})
    work()
    assert versions.live(other.scope) is None
    assert not default_storage.exists(version.folder.name)
    assert (list(Client.with_deleted.all()), Label.objects.count()) == ([other.client], 0)
    assert admin.get(f"/training/versions/{version.pk}/").status_code == 200


def test_a_failure_names_its_client_and_goes_with_it(admin, project, table, work, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(uploads, "contents", lambda *arguments: 1 / 0)
        document = table(("Unu.", "One."))
    assert "Client A" in admin.get("/status/").text
    admin.post(f"/clients/{project.client_id}/delete/", {"name": "Client A"})
    admin.post(f"/status/retry/document/{document.pk}/")
    assert (status.failures(), status.backlog()["Files to read"]) == ([], 0)
    assert status.backlog()["Deletions to finish"]
    work()
    assert not status.backlog()["Deletions to finish"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it reads SQLite's files")
def test_a_deleted_clients_text_is_not_left_in_the_databases_files(admin, project, table, work):
    def stored():
        """Closing them in this process would release SQLite's locks."""
        name = connection.settings_dict["NAME"]
        return subprocess.check_output(["cat", name, f"{name}-wal"])

    table(("Un brevet.", "An unpublished patent."))
    assert b"unpublished patent" in stored()
    admin.post(f"/clients/{project.client_id}/delete/", {"name": "Client A"})
    work()
    assert b"unpublished patent" not in stored()
