"""What SQLite's one writer hides: several transactions at once, and PostgreSQL's stricter text."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import OperationalError, connection, transaction

from editor import queue
from editor.models import Document, Revision, Segment
from editor.services import clock, editing, estimates, memory, memory_index, scoring_queue
from tests.editor.conftest import *  # noqa: F403  (the fixtures)
from tests.editor.conftest import column


def at_once(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def confirm(user, document, position, save_id=None):
    edit = editing.Edit(save_id or uuid4().hex, "A translation.", 0, "confirm")
    with suppress(editing.ConflictError):
        return editing.save(user, Document.objects.get(pk=document.pk), position, edit).revision


def test_a_save_sent_several_times_at_once_is_stored_once(cast, document):
    assert at_once(*[lambda: confirm(cast.translator, document, 0, "same")] * 4) == [1] * 4
    assert Revision.objects.count() == 1


def test_of_several_saves_to_one_segment_the_later_ones_conflict(cast, document):
    assert at_once(*[lambda: confirm(cast.translator, document, 0)] * 4).count(None) == 3
    assert Revision.objects.count() == 1


def test_workers_never_claim_the_same_segment(project, document, monkeypatch):
    monkeypatch.setattr(scoring_queue, "_BATCH_SEGMENTS", 2)
    scoring_queue.requeue(project.scope)
    batches = at_once(*[lambda: scoring_queue.claim(True)[0]] * 5)
    assert sorted(each.position for batch in batches for each in batch) == list(range(10))


def test_a_task_that_finds_its_own_work_runs_on_one_worker(transactional_db, monkeypatch):
    monkeypatch.setattr(queue, "_TURN_SECONDS", 0)
    ran = []
    second = queue.on_one_worker("adapt", lambda: ran.append("second"))
    other = queue.on_one_worker("route", lambda: ran.append("other"))
    queue.on_one_worker("adapt", lambda: at_once(second, other))()
    at_once(second)
    assert ran == ["other", "second"]


def test_opening_rows_does_not_wait_for_a_batch_that_is_being_stored(project, document):
    scoring_queue.requeue(project.scope)
    segments = list(document.segments.order_by("position"))

    def hurry():
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '5s'")
        scoring_queue.hurry(segments[:2])

    with transaction.atomic():
        Segment.objects.filter(pk=segments[1].pk).update(clock=clock.tick(document))
        at_once(hurry)
    assert column(document, "queue_rank")[:2] == [scoring_queue.ON_SCREEN, 1]


def test_saving_scoring_and_rescoring_do_not_deadlock(cast, project, document, work):
    def often(action):
        return lambda: [action(at) for at in range(5)]

    saved, *_ = at_once(
        often(lambda at: confirm(cast.translator, document, at)),
        often(lambda at: scoring_queue.requeue(project.scope)),
        often(lambda at: scoring_queue.hurry(document.segments.all())),
        *[often(lambda at: estimates.score_batch())] * 2,
    )
    work()
    assert saved == [1] * 5
    assert None not in column(document, "confidence")


def test_memory_entries_commit_in_the_order_of_their_ids(project):
    """Or an index that had read the later one would never read the earlier."""

    def add(source):
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '50ms'")
            memory_index.insert(project.scope, [memory.entry(project.scope, source, "Yes.", "a")])

    with transaction.atomic():
        add("Da.")
        with pytest.raises(OperationalError, match="lock timeout"):
            at_once(lambda: add("Sigur."))
    at_once(lambda: add("Sigur."))
    assert len(memory.concordance(project.scope, "yes")) == 1
    assert memory.entries(project.scope).count() == 2


def test_a_nul_character_is_no_server_error(client, cast, project, document):
    client.force_login(cast.admin)
    text, home = "a\0b", f"/documents/{document.pk}/"
    edit = {"save_id": "a", "revision": 0, "action": "confirm", "seconds": 1, "keystrokes": 1}
    answers = [
        client.post(home + "segments/0/", edit | {"text": text}),
        client.post(home + "segments/0/comment/", {"text": text}),
        *(
            client.get(path, dict.fromkeys(("query", "q", "search", "text", "engine"), text))
            for path in (
                home + "concordance/",
                home + "find/",
                f"/projects/{project.pk}/glossary/",
                f"/projects/{project.pk}/memory/",
                "/training/labels/",
            )
        ),
    ]
    assert answers[0].status_code == 200
    assert max(answer.status_code for answer in answers) < 500
    assert "\0" not in column(document, "target")[0]
