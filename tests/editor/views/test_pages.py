import pytest
from django.core.management import call_command

from editor.models import Label, Project, Segment
from editor.services import sweep

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def client(client, cast):
    client.force_login(cast.admin)
    return client


def pages(project, document):
    editor = f"/documents/{document.pk}/"
    training = "/training/{}/{}/{}/".format(*project.scope)
    return ["/", f"/projects/{project.pk}/", editor, "/training/", training, f"{editor}outline/"]


def test_the_sample_has_work_to_do_labels_and_its_own_client(client, project, work):
    assert b"Open the sample project" in client.get("/").content
    for _ in range(2):
        client.post("/projects/sample/")
    work()
    sample = Project.objects.get(client__is_sample=True)
    assert Segment.objects.filter(confidence__isnull=False).count() == 100
    assert Label.objects.filter(client=sample.client).count() == Label.objects.count() == 500
    assert b"Open the sample project" not in client.get("/").content


def test_users_text_stays_text(client, project, add_document):
    Project.objects.update(name=MARKUP)
    document = add_document(
        f"source\tmt\tpost_edit\n{MARKUP}\t{MARKUP}\t</script>\n", f"{MARKUP}.tsv"
    )
    for path in pages(project, document):
        response = client.get(path)
        assert MARKUP.encode() not in response.content
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_users_text_stays_text_in_the_panel(client, project, table, save):
    document = table((MARKUP, "a"), (f"{MARKUP}!", "b"))
    save(document, 0, MARKUP, "confirm")
    glossary, editor = f"/projects/{project.pk}/glossary/", f"/documents/{document.pk}/"
    client.post(glossary, {"source": MARKUP, "target": MARKUP, "note": MARKUP})
    client.post(f"{editor}segments/0/comment/", {"text": MARKUP})
    for html in (
        client.get(glossary).text,
        client.get(f"{editor}segments/1/matches/").json()["html"],
        client.get(f"{editor}segments/0/details/").json()["html"],
        client.post(f"{editor}concordance/", {"query": MARKUP}).json()["html"],
        client.post(f"{editor}replace/preview/", {"find": "1", "replace_with": "2"}).json()["html"],
    ):
        assert "&lt;img" in html
        assert "<img src=x" not in html


def test_every_page_with_scores_says_that_they_are_not_calibrated(client, project, document, work):
    sweep.sweep()
    for path in pages(project, document)[1:]:
        assert b"not yet calibrated" in client.get(path).content, path


def test_an_empty_project_says_nothing_of_scores(client, project, work):
    sweep.sweep()
    work()
    assert "calibrated" not in client.get(f"/projects/{project.pk}/").text


def test_only_managers_see_a_failed_import(client, cast, project, add_document):
    add_document("<xliff", "broken.xlf")
    assert "broken.xlf" in client.get(f"/projects/{project.pk}/").text
    client.force_login(cast.translator)
    assert "broken.xlf" not in client.get(f"/projects/{project.pk}/").text


def test_the_published_recipes_are_folded_away_until_one_is_chosen(client, project):
    at = "/training/{}/{}/{}/".format(*project.scope)
    assert "<details open>" not in client.get(at).text
    client.post(f"{at}plan/", {"recipes": ["default", "pls", "crf"]})
    assert "<details open>" in client.get(at).text


@pytest.mark.parametrize(
    "bad",
    [{"revision": "x"}, {"seconds": "nan"}, {"keystrokes": -1}, {"text": None}, {"action": "undo"}],
)
def test_a_malformed_save_is_refused(client, document, bad):
    save = {"save_id": "a", "text": "Hi", "revision": 0, "seconds": 1, "keystrokes": 1}
    save |= {"action": "edit"} | bad
    sent = {name: value for name, value in save.items() if value is not None}
    assert client.post(f"/documents/{document.pk}/segments/0/", sent).status_code == 422
    assert document.segments.get(position=0).revision == 0


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
