"""A fixed cast, a project, and a way to run what is queued."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile

import editor.tasks  # noqa: F401  (registers the tasks)
from editor.languages import Pair
from editor.models import Role, User
from editor.services import (
    approvals,
    candidates,
    documents,
    editing,
    labels,
    plans,
    projects,
    thresholds,
)
from qe_site.celery import app
from tests.conftest import SAMPLE

QUEUES = ("imports", "scoring", "training")


def take_messages():
    with app.connection_for_read() as connection:
        queues = [connection.SimpleQueue(app.amqp.queues[name], no_ack=True) for name in QUEUES]
        while message := next(filter(None, (each.queue.get(no_ack=True) for each in queues)), None):
            yield message


@pytest.fixture
def work(transactional_db, base_folder):
    """Runs the real queue's tasks here, in order, until none is left. `work.lose()` drops them."""

    def run():
        for message in take_messages():
            app.tasks[message.headers["task"]].run(*message.payload[0])

    run.lose = lambda: list(take_messages())
    run.lose()
    return run


@pytest.fixture
def cast(transactional_db):
    names = ("admin", "manager", "reviewer", "translator", "outsider")
    return SimpleNamespace(
        **{name: User.objects.create(username=name, is_admin=name == "admin") for name in names}
    )


@pytest.fixture
def project(cast):
    project = projects.create(cast.admin, "Handbook", "Client A", Pair("ro", "en"))
    projects.configure(cast.admin, project, project.name, audit_percent=0)
    for role in Role:
        project.memberships.create(user=getattr(cast, role), role=role)
    return project


@pytest.fixture
def add_document(cast, project, work):
    def add(text, name="file.tsv", to=project):
        document = documents.upload(cast.admin, to, ContentFile(text.encode(), name))
        work()
        document.refresh_from_db()
        return document

    return add


@pytest.fixture
def sample_text():
    return "".join((SAMPLE / "wikipedia.tsv").read_text("utf-8").splitlines(keepends=True)[:11])


@pytest.fixture
def document(add_document, sample_text):
    """Ten scored segments."""
    return add_document(sample_text)


@pytest.fixture
def add_past_work(cast, project, work, past_work):
    def add(count):
        lines = past_work.read_bytes().splitlines(keepends=True)[: count + 1]
        upload = labels.upload(cast.admin, project.scope, ContentFile(b"".join(lines), "past.tsv"))
        work()
        upload.refresh_from_db()
        return upload

    return add


@pytest.fixture
def train(cast, project, work):
    """Retrains by a plan, and returns the version."""

    def train(*recipes, outliers=False, **plan):
        options = {"recipes": recipes or ["default"], "outliers": outliers}
        plans.configure(cast.admin, project.scope, options=options, **plan)
        version = candidates.retrain(cast.admin, project.scope)
        work()
        version.refresh_from_db()
        return version

    return train


@pytest.fixture
def fixed_scores(cast, project):
    """The live model does not follow new labels."""
    plans.configure(cast.admin, project.scope, adapt=False)


@pytest.fixture
def save(cast):
    def save(document, position, text, action="edit", by=cast.translator, **more):
        revision = document.segments.get(position=position).revision
        edit = {"save_id": uuid4().hex, "text": text, "revision": revision, "action": action}
        return editing.save(by, document, position, editing.Edit(**edit | more))

    return save


@pytest.fixture
def table(add_document):
    """A document from (source, draft) pairs."""
    return lambda *rows, **more: add_document(
        "".join("\t".join(row) + "\n" for row in [("source", "mt"), *rows]), **more
    )


def column(document, name):
    return list(document.segments.order_by("position").values_list(name, flat=True))


def different_sources(count, start=0):
    """Sources that are no near-duplicates of each other, and pass the checks against "Yes."."""
    return [
        f"Da {''.join(chr(97 + int(n)) for n in str(at))}." for at in range(start, start + count)
    ]


@pytest.fixture
def approve(cast, project, work):
    """Sets the ready lane, if a threshold is given, and turns auto-approval on."""

    def turn_on(ready_from=None):
        if ready_from is not None:
            thresholds.set_directly(cast.manager, project, 0, ready_from)
        approvals.turn_on(cast.manager, project, approvals.preview(project).fingerprint)
        work()

    return turn_on
