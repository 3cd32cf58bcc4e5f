"""No page or call makes more queries for a larger document."""

import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from editor import urls
from editor.services import glossary, tokens
from tests.editor.conftest import different_sources

SAVE = {"save_id": "a", "revision": 0, "action": "confirm", "seconds": 1, "keystrokes": 1}


def count(ask):
    with CaptureQueriesContext(connection) as captured:
        status = ask().status_code
    return status, len(captured)


def every_page(project, document):
    """Each route with its blanks filled in, so that a new page is held to this too."""
    client, source, target = project.scope
    for route in (str(each.pattern) for each in urls.urlpatterns):
        pk = document.pk if route.startswith("documents") else project.pk
        known = {"pk": pk, "position": 1, "kind": "csv", "client": client}
        known |= {"source": source, "target": target}
        yield route, "/" + re.sub(r"<\w+:(\w+)>", lambda b, k=known: str(k.get(b[1], 0)), route)


def test_queries_do_not_grow_with_the_document(client, cast, project, add_document, fixed_scores):
    client.force_login(cast.admin)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.create(cast.admin, 'A')}"
    glossary.add(cast.admin, project, "Da", "Yes", False, "")

    def counts(size):
        sources = different_sources(size, start=size)
        rows = "".join(f"{each}\tYes.\t\n{each}\tYes.\t\nA {each}\tNo.\tNo!\n" for each in sources)
        document = add_document(f"source\tmt\tpost_edit\n{rows}")
        at, positions = f"/documents/{document.pk}/", range(3 * size)
        asked = dict(every_page(project, document))
        asked |= {name: f"/api/v1{at}{name}".rstrip("/") for name in ("segments", "segments/1")}
        asked["rows"] = f"{at}segments/?" + "&".join(f"at={n}" for n in positions)
        client.get(asked["rows"])  # the first sight of a segment is noted
        found = {name: count(partial(client.get, path)) for name, path in asked.items()}
        wanted = {"find": "Yes", "replace_with": "Aye"}
        previewed = client.post(f"{at}replace/preview/", wanted).json()["fingerprint"]
        posted = {
            f"/projects/{project.pk}/lanes/save/": {
                "way": "confidence",
                "edit_from": size,
                "ready_from": 99,
            },
            f"{at}find/": {"query": "Da"},
            f"{at}concordance/": {"query": "Da"},
            f"{at}replace/": wanted | {"fingerprint": previewed},
            f"{at}segments/0/": SAVE | {"text": "Yes!", "revision": 1},
            f"{at}lock/": {"positions": ",".join(map(str, positions)), "locked": "on"},
            f"{at}export/": {},
        }
        for path, form in posted.items():
            found[name := f"POST {path.removeprefix(at)}"] = count(partial(client.post, path, form))
            assert found[name][0] < 400, name
        document.delete()
        return found

    counts(2)  # fills this process's caches
    small, large = counts(3), counts(60)
    assert sum(status == 200 for status, _ in large.values()) > 35
    assert {name: (small[name], each) for name, each in large.items() if each > small[name]} == {}


@pytest.mark.parametrize("action", ["edit", "confirm"])
def test_a_save_stays_lean(client, cast, document, action):
    client.force_login(cast.translator)
    client.get(at := f"/documents/{document.pk}/")
    form = SAVE | {"text": "Done.", "action": action}
    status, queries = count(partial(client.post, f"{at}segments/0/", form))
    assert status == 200
    assert queries <= 15
