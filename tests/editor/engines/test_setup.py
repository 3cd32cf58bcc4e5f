"""The pages on which engines are set up and chosen."""

import pytest
from django.urls import reverse

from editor.models import Engine
from editor.services import engine_setup
from tests.editor.engines.stand_ins import KEY

FIELDS = {"name": "Ours", "address": "http://127.0.0.1:1/v1/", "model": "small", "key": KEY}


@pytest.fixture
def post(client, cast):
    client.force_login(cast.admin)
    new = reverse("new_engine", args=["chat"])
    return lambda url=new, **fields: client.post(url, FIELDS | fields, follow=True).text


def test_a_key_is_stored_encrypted_and_never_shown(client, post, project):
    pages = [post(model=""), post()]
    engine = Engine.objects.get()
    for url in (reverse("engine", args=[engine.pk]), reverse("project_engines", args=[project.pk])):
        pages.append(client.get(url).text)
    assert "needs its model" in pages[0]
    assert "goes to 127.0.0.1" in pages[-1]
    assert KEY not in f"{pages} {vars(engine)}"
    assert engine_setup.settings(engine).key == KEY
    assert not project.engines.exists()


def test_a_new_address_needs_the_key_again_and_the_managers_consent(post, cast, project):
    post()
    engine_setup.choose(cast.manager, project, Engine.objects.all(), False)
    url = reverse("engine", args=[Engine.objects.get().pk])
    assert "is saved" in post(url, key="", model="large")
    assert engine_setup.settings(project.engines.get()).key == KEY
    assert "Type the key again" in post(url, key="", address="http://127.0.0.1:2")
    assert "is saved" in post(url, address="http://127.0.0.1:2")
    assert not project.engines.exists()


def test_a_mistyped_address_is_refused(post):
    for address in ("http://[::1", "http://:1", "http://127.0.0.1:port"):
        assert "mistyped" in post(address=address)
    assert "must start with http" in post(address="127.0.0.1:1")
    assert not Engine.objects.exists()


def test_only_an_admin_sets_addresses(client, cast, project):
    client.force_login(cast.manager)
    assert client.post(reverse("new_engine", args=["chat"]), FIELDS).status_code in (403, 404)
    assert not Engine.objects.exists()
