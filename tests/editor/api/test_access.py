"""Every call, with every kind of person's token."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from editor.api.urls import api
from editor.models import ModelVersion

PEOPLE = [None, "outsider", "translator", "reviewer", "manager", "admin"]
_, ANY_TOKEN, MEMBER, REVIEWER, MANAGER, ADMIN = range(len(PEOPLE))
DRAFT = {"source": "Unu.", "mt": "One."}
SEGMENT = "documents/{document}/segments/{position}"
# The least that a person must be for each call, and a body that it takes.
CALLS = [
    ("POST estimate", ANY_TOKEN, {"segments": [DRAFT]}),
    ("GET projects", ANY_TOKEN, None),
    ("POST projects", MANAGER, {"name": "A", "source_language": "ro", "target_language": "en"}),
    ("GET projects/{project}", MEMBER, None),
    ("GET projects/{project}/thresholds", MEMBER, None),
    ("PUT projects/{project}/thresholds", MANAGER, {"edit_from": 1, "ready_from": 2}),
    ("PUT projects/{project}/promise", MANAGER, {"edit_from": 1, "one_in": 10, "light_edit": 10}),
    ("GET projects/{project}/documents", MEMBER, None),
    ("POST projects/{project}/documents", MANAGER, None),
    ("GET documents/{document}", MEMBER, None),
    ("POST documents/{document}/export", MEMBER, None),
    ("GET documents/{document}/segments", MEMBER, None),
    (f"GET {SEGMENT}", MEMBER, None),
    (f"GET {SEGMENT}/revisions", MEMBER, None),
    (f"POST {SEGMENT}/revisions", MEMBER, {"text": "A", "revision": 0}),
    (f"POST {SEGMENT}/revisions", REVIEWER, {"text": "A", "revision": 0, "action": "approve"}),
    ("POST projects/{project}/labels", MEMBER, {"segments": [DRAFT | {"post_edit": "A"}]}),
    ("GET projects/{project}/labels", ADMIN, None),
    ("GET projects/{project}/versions", ADMIN, None),
    ("POST projects/{project}/versions", ADMIN, None),
    ("GET versions/{version}", ADMIN, None),
    *(
        (f"POST versions/{{version}}/{verb}", ADMIN, None)
        for verb in ("cancel", "promote", "roll-back")
    ),
]


def test_no_call_is_missing_from_the_table():
    paths = api.get_openapi_schema(path_prefix="/")["paths"]
    offered = {f"{method.upper()} {path[1:]}" for path in paths for method in paths[path]}
    assert offered == {name for name, *_ in CALLS}


def test_access(call, project, document, answered_here):
    version = ModelVersion.objects.create(**project.scope.fields, number=1, status="done")
    ids = {"project": project.pk, "document": document.pk, "version": version.pk, "position": 0}
    for rank, person in enumerate(PEOPLE):
        for name, needed, body in CALLS:
            method, path = name.format(**ids).split()
            upload = {"data": {"file": SimpleUploadedFile("a.tsv", b"source\nUnu.")}}
            with transaction.atomic():
                reply = call(
                    method,
                    path,
                    body,
                    by=person,
                    **(upload if name.endswith("documents") and method == "POST" else {}),
                )
                transaction.set_rollback(True)
            if not person:
                expected = {401}
            elif rank >= needed:  # there are too few labels for some
                expected = {200, 422} if needed == ADMIN or "promise" in name else {200}
            else:
                expected = {404, 422} if needed == REVIEWER else {403, 404}
            assert reply.status_code in expected, (person, name)


@pytest.mark.parametrize("by", ["outsider", "translator"])
def test_a_list_holds_only_ones_own_projects(call, project, by):
    assert call("GET", "projects", by=by).json()["count"] == (by == "translator")
