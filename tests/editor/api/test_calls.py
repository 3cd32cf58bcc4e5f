from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from editor.models import Deed, EstimateRequest, Label, Token
from editor.services import api_calls, deletion, tokens

DRAFT = {"source": "Orașul are trei poduri.", "mt": "The city has three bridges."}
POST_EDIT = DRAFT | {"post_edit": "The town has three bridges."}


def test_a_document_from_upload_to_export(call, project, work):
    file = SimpleUploadedFile("a.tsv", b"source\tmt\nUnu.\tOne.\nDoi.\tTwo.\n")
    made = call("POST", f"projects/{project.pk}/documents", data={"file": file}).json()
    at = f"documents/{made['documents'][0]['id']}"
    assert call("GET", at).json()["status"] == "queued"
    work()
    page = call("GET", f"{at}/segments?offset=1&limit=1").json()
    assert (page["count"], [each["source"] for each in page["items"]]) == (2, ["Doi."])
    assert 0 <= page["items"][0]["confidence"] <= 100

    edit = {"text": "Deux.", "revision": 0, "save_id": "a"}
    for _ in range(2):
        saved = call("POST", f"{at}/segments/1/revisions", edit, by="translator").json()
        assert (saved["state"], saved["revision"]) == ("confirmed", 1)
    late = call("POST", f"{at}/segments/1/revisions", {"text": "Zwei.", "revision": 0})
    assert (late.status_code, late.json()["detail"][:10]) == (409, "translator")
    (revision,) = call("GET", f"{at}/segments/1/revisions").json()["items"]
    assert (revision["author"], revision["text"]) == ("translator", "Deux.")
    assert call("GET", at).json()["counts"]["done_segments"] == 1
    assert b"Deux." in call("POST", f"{at}/export").getvalue()


def test_an_audits_estimate_is_kept_back(call, document):
    document.segments.filter(position=0).update(audit=True)
    found = call("GET", f"documents/{document.pk}/segments/0", by="translator").json()
    assert (found["confidence"], found["estimate"], found["lane"]) == (None, None, "")


def test_thresholds(call, project):
    at = f"projects/{project.pk}/thresholds"
    assert call("PUT", at, {"edit_from": 30, "ready_from": 70}).json()["ready_from"] == 70
    assert call("PUT", at, {"edit_from": 80, "ready_from": 60}).status_code == 422
    assert call("GET", at).json() == {"edit_from": 30, "ready_from": 70, "auto_approve": False}


@pytest.mark.parametrize(("typed", "code"), [("PT_br", "pt-BR"), ("German", "de"), ("it-IT", "it")])
def test_languages_as_people_type_them(call, typed, code):
    body = {"name": "Guide", "source_language": "en", "target_language": typed}
    assert call("POST", "projects", body).json()["target_language"] == code


def test_an_estimate_is_the_editors_and_nothing_is_kept(call, table, project, answered_here):
    segment = table((DRAFT["source"], DRAFT["mt"])).segments.get()
    for where in ({"project": project.pk}, {"source_language": "ro", "target_language": "en"}):
        (found,) = call("POST", "estimate", {"segments": [DRAFT]} | where).json()["estimates"]
        assert found["confidence"] == segment.confidence
        assert found["words"][1]["text"] == "city"
    assert not EstimateRequest.objects.exists()


def test_an_estimate_for_a_project_needs_access_and_its_languages(call, project):
    body = {"segments": [DRAFT], "project": project.pk}
    assert call("POST", "estimate", body, by="outsider").status_code == 404
    assert (
        "not French" in call("POST", "estimate", body | {"source_language": "fr"}).json()["detail"]
    )


def test_with_no_worker_an_estimate_fails_and_leaves_nothing(call, work, monkeypatch):
    monkeypatch.setattr(api_calls, "PATIENCE", timedelta(seconds=0.1))
    for _ in range(3):
        assert call("POST", "estimate", {"segments": [DRAFT]}).status_code == 503
    assert not EstimateRequest.objects.exists()


def test_post_edits_become_labels_once(call, cast, project, work):
    at, body = f"projects/{project.pk}/labels", {"segments": [POST_EDIT, POST_EDIT]}
    assert call("POST", at, body, by="translator").json() == {"added": 1, "duplicates": 1}
    assert call("POST", at, body, by="translator").json() == {"added": 0, "duplicates": 2}
    work()
    (label,) = call("GET", at).json()["items"]
    assert (label["hter"], label["blind"]) == (pytest.approx(1 / 6), False)
    deletion.delete(cast.manager, project, project.name, forget=True)
    assert not Label.objects.exists()


def test_retraining_promotion_and_rolling_back(call, project, work, fixed_scores, add_past_work):
    at = f"projects/{project.pk}/versions"
    assert "needs 50" in call("POST", at).json()["detail"]
    add_past_work(60)
    version = f"versions/{call('POST', at).json()['id']}"
    work()
    assert call("GET", version).json()["status"] == "done"
    assert call("POST", f"{version}/promote").json()["live"]
    assert not call("POST", f"{version}/roll-back").json()["live"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "nothing", None, 404, "no such call"),
        ("DELETE", "projects", None, 405, "GET"),
        ("GET", "projects?limit=201", None, 422, "limit:"),
        ("GET", "projects?limt=1", None, 422, "limt. This call takes offset and limit."),
        ("POST", "estimate?project=1", {"segments": [DRAFT]}, 422, "This call takes none."),
        ("POST", "estimate", "{", 400, "parse"),
        ("POST", "estimate", {"segments": [{"source": "a", "target": "b"}]}, 422, "segments.0.mt:"),
        ("POST", "estimate", {"segments": [DRAFT] * 201}, 422, "200"),
        ("POST", "estimate", {"segments": [DRAFT], "source_language": "qq"}, 422, "language"),
        pytest.param("POST", "estimate", " " * 3_000_000, 413, "2.5 MB", id="large"),
    ],
)
def test_errors_have_one_shape(call, method, path, body, status, cause):
    reply = call(method, path, body)
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])
    assert cause in reply.json()["detail"]


def test_the_rate_limit_lasts_a_minute(call, monkeypatch):
    monkeypatch.setattr(tokens, "CALLS_A_MINUTE", 2)
    replies = [call("GET", "projects") for _ in range(3)]
    assert [each.status_code for each in replies] == [200, 200, 429]
    assert 1 <= int(replies[-1]["Retry-After"]) <= 60
    assert call("GET", "projects", by="manager").status_code == 200
    Token.objects.update(used_at=F("used_at") - timedelta(minutes=1))
    assert call("GET", "projects").status_code == 200


def test_a_token_is_stored_as_a_hash_and_can_be_revoked(client, cast):
    client.force_login(cast.translator)
    secret = client.post("/tokens/", {"name": "CAT tool"}).context["secret"]
    assert secret not in str(Token.objects.values()) + client.get("/tokens/").text
    assert client.get("/api/v1/projects").status_code == 401  # being signed in is no token
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/projects", headers=headers).status_code == 200
    client.post(f"/tokens/{Token.objects.get().pk}/revoke/")
    assert client.get("/api/v1/projects", headers=headers).status_code == 401


def test_words_are_placed_in_the_mt_as_it_was_sent(call, answered_here):
    mt = "\ufdd01\ufdd1The city\ufdd0/1\ufdd1 has\ufdd02/\ufdd1three bridges"
    (found,) = call("POST", "estimate", {"segments": [DRAFT | {"mt": mt}]}).json()["estimates"]
    placed = [mt[word["start"] : word["end"]] for word in found["words"]]
    assert placed == [word["text"] for word in found["words"]]
    assert (placed[0], placed[-1]) == ("The", "bridges")


def test_a_document_without_segments_says_why(call, project, work):
    file = SimpleUploadedFile("a.tsv", b"")
    made = call("POST", f"projects/{project.pk}/documents", data={"file": file}).json()
    at = f"documents/{made['documents'][0]['id']}"
    assert "still being imported" in call("GET", f"{at}/segments").json()["detail"]
    work()
    assert "The file is empty" in call("POST", f"{at}/export").json()["detail"]
    assert call("GET", f"{at}/segments", by="outsider").status_code == 404


def test_mt_that_would_be_ignored_is_refused(call, project):
    for mistake in ({"mt": "a.en.txt"}, {"target": SimpleUploadedFile("a.en.txt", b"One.")}):
        data = {"file": SimpleUploadedFile("a.txt", b"Unu.")} | mistake
        assert call("POST", f"projects/{project.pk}/documents", data=data).status_code == 422
    assert not project.documents.exists()


def test_an_edit_that_is_not_stored_is_not_acknowledged(call, document):
    at, edit = f"documents/{document.pk}/segments/0/revisions", {"revision": 0, "save_id": "a"}
    assert "newest is 0" in call("POST", at, {"text": "One.", "revision": 1}).json()["detail"]
    assert call("POST", at, edit | {"text": "First."}).status_code == 200
    assert "another edit" in call("POST", at, edit | {"text": "Second."}).json()["detail"]


def test_tags_alone_make_no_label(call, project):
    body = {"segments": [POST_EDIT | {"post_edit": "\ufdd01/\ufdd1"}]}
    assert "but tags" in call("POST", f"projects/{project.pk}/labels", body).json()["detail"]


def test_sending_and_reading_labels_is_logged(call, cast, project):
    at = f"projects/{project.pk}/labels"
    call("POST", at, {"segments": [POST_EDIT]}, by="translator")
    call("GET", at)
    assert [(deed.author, deed.text) for deed in Deed.objects.all()] == [
        (cast.admin, "Downloaded labels"),
        (cast.translator, "Sent post-edits"),
    ]


def test_a_misspelt_option_exports_nothing(call, document):
    at = f"documents/{document.pk}/export"
    assert "takes scores" in call("POST", f"{at}?score=true").json()["detail"]
    assert call("POST", f"{at}?score=true", by=None).status_code == 401
    document.refresh_from_db()
    assert not document.exported_at
    assert call("POST", f"{at}?scores=true").getvalue() != call("POST", at).getvalue()
