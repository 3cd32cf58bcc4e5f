import io
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connections

from editor import backups
from editor.backups import writing
from editor.models import EstimateRequest, Revision
from editor.services import exporting, status, stored_models, versions
from tests.browser.steps import EMENDO


def everything():
    rows = {m: list(m._base_manager.order_by("pk").values()) for m in backups.tables(apps)}
    files = {name: default_storage.open(name).read() for name in backups.stored_files(apps)}
    return rows, files


def lose_everything():
    for name in backups.stored_files(apps):
        default_storage.delete(name)
    call_command("flush", interactive=False)


def in_another_thread(work, *arguments):
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work, *arguments)
        pool.submit(connections.close_all)
    return done.result()


def run(*arguments):
    call_command(*arguments, stdout=io.StringIO())


def test_a_restore_gives_back_every_row_and_file(
    document, project, save, work, add_past_work, tmp_path
):
    save(document, 0, "Naïve “text” 🙂\nand a second line.", "confirm")
    add_past_work(40)
    exported, before = exporting.export(document), everything()
    run("backup", tmp_path / "all.zip")
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0
    lose_everything()
    run("restore", tmp_path / "all.zip")
    assert everything() == before
    assert exporting.export(document) == exported
    assert stored_models.load(versions.scores(project.scope).adaptation)
    assert save(document, 1, "Work goes on.").revision == 1


def test_a_save_during_a_backup_is_not_held_up_and_not_half_in_it(
    document, save, tmp_path, monkeypatch
):
    copy_rows, saved = writing._copy_rows, []

    def copy_and_save(model, table):
        copy_rows(model, table)
        if not saved:
            saved.append(in_another_thread(save, document, 0, "Meanwhile."))

    monkeypatch.setattr(writing, "_copy_rows", copy_and_save)
    run("backup", tmp_path / "all.zip")
    assert Revision.objects.count() == 1
    with ZipFile(tmp_path / "all.zip") as archive:
        assert not any(b"Meanwhile" in archive.read(name) for name in archive.namelist())


def test_nothing_is_overwritten(document, tmp_path):
    run("backup", tmp_path / "all.zip")
    with pytest.raises(CommandError, match="exists already"):
        run("backup", tmp_path / "all.zip")
    with pytest.raises(CommandError, match="in use"):
        run("restore", tmp_path / "all.zip")


def test_a_missing_file_gives_no_backup(document, tmp_path):
    default_storage.delete(document.file.name)
    with pytest.raises(CommandError, match="is missing"):
        run("backup", tmp_path / "all.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_cut_backup_is_refused(document, tmp_path):
    run("backup", path := tmp_path / "all.zip")
    path.write_bytes(path.read_bytes()[:-100])
    lose_everything()
    with pytest.raises(CommandError, match="damaged"):
        run("restore", path)


def test_a_missing_folder_is_named(document, tmp_path):
    with pytest.raises(CommandError, match="no folder"):
        run("backup", tmp_path / "monday" / "all.zip")


def test_waiting_estimates_and_workers_are_left_out(cast, tmp_path):
    EstimateRequest.objects.create(user=cast.admin, texts=[{"source": "Unu.", "mt": "One."}])
    status.report_worker(["scoring"])
    run("backup", tmp_path / "all.zip")
    lose_everything()
    run("restore", tmp_path / "all.zip")
    assert not EstimateRequest.objects.exists()
    assert not status.workers()


def test_everything_survives_a_move_through_sqlite(document, save, add_past_work, tmp_path):
    """Under `make test-services`, that is a move from PostgreSQL and back to it."""
    save(document, 0, "Naïve “text” 🙂", "confirm")
    add_past_work(40)
    exported, before = exporting.export(document), everything()
    run("backup", tmp_path / "out.zip")
    on_sqlite = os.environ | {"EMENDO_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    for command in (["restore", "out.zip"], ["backup", "back.zip"]):
        subprocess.run([EMENDO, *command], env=on_sqlite, cwd=tmp_path, check=True)
    assert (tmp_path / "home" / "secret_key").read_text() == settings.SECRET_KEY
    lose_everything()
    run("restore", tmp_path / "back.zip")
    assert everything() == before
    assert exporting.export(document) == exported
