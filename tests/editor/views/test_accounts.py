"""Throttling, resets, deactivation, and OpenID Connect against a stand-in provider."""

import base64
import hashlib
import json
import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.db.models import F
from django.test import Client
from joserfc import jwt
from joserfc.jwk import ECKey

from editor.errors import BusyError
from editor.models import FailedSignIn, Invitation, User
from editor.services import passwords, people, projects, tokens

PASSWORD, NEW = "a long phrase", "another long phrase"
KEY, OTHER_KEY = (ECKey.generate_key("P-256", {"kid": "one"}) for _ in range(2))


@pytest.fixture
def person(cast):
    return passwords.change(cast.translator, PASSWORD)


def browser(user):
    client = Client()
    client.force_login(User.objects.get(pk=user.pk))
    return client


def who(client):
    return get_user(client).username


def sign_in(name, password):
    return Client().post("/login/", {"username": name, "password": password})


def use_up_attempts(name):
    for spelling in (name, name.upper(), name.title(), f" {name}", name):
        assert sign_in(spelling, "wrong").status_code == 200


def reset_link(admin, person):
    page = browser(admin).post(f"/people/{person.pk}/reset/", follow=True)
    assert page.context["reset"]["link"] in page.text
    assert "reset/" + str(admin.pk) not in page.client.get("/people/").text
    return page.context["reset"]["link"]


def works(link):
    return Client().get(link, follow=True).context["validlink"]


def choose_password(link):
    client = Client()
    return client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})


@pytest.mark.parametrize("name", ["translator", "nobody"])
def test_five_failures_stop_a_name_whether_or_not_it_exists(name, person, cast):
    use_up_attempts(name)
    refused = sign_in(name, PASSWORD)
    assert refused.status_code == 429
    assert "Try again in 15 minutes" in refused.text
    passwords.change(cast.manager, PASSWORD)
    assert sign_in("manager", PASSWORD).status_code == 302


def test_the_wait_runs_out_and_old_rows_are_cleared(person):
    use_up_attempts("translator")
    sign_in("nobody", "wrong")
    FailedSignIn.objects.update(created_at=F("created_at") - timedelta(minutes=10))
    for _ in range(6):
        assert "Try again in 5 minutes" in sign_in("translator", PASSWORD).text
    FailedSignIn.objects.update(created_at=F("created_at") - timedelta(minutes=5))
    assert sign_in("translator", PASSWORD).status_code == 302
    assert not FailedSignIn.objects.exists()


def test_guesses_sent_together_are_all_counted(transactional_db):
    passed = []

    def guess():
        try:
            passwords.count_attempt("translator")
            passed.append(True)
        except BusyError:
            passed.append(False)
        finally:
            connection.close()

    passwords.count_attempt("translator")
    threads = [threading.Thread(target=guess) for _ in range(10)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(passed) == 10
    assert sum(passed) < passwords.MOST_ATTEMPTS


def test_a_reset_link_works_once_ends_logins_and_lifts_the_wait(cast, person):
    User.objects.filter(pk=person.pk).update(identity="an intruder's")
    old_login = browser(person)
    use_up_attempts("translator")
    replaced, link = reset_link(cast.admin, person), reset_link(cast.admin, person)
    assert (who(old_login), works(replaced)) == ("", False)
    assert choose_password(link).url == "/login/"
    assert not works(link)
    assert [sign_in("translator", each).status_code for each in (PASSWORD, NEW)] == [200, 302]
    assert not User.objects.get(pk=person.pk).identity


def test_a_reset_link_ends_with_time_and_cannot_name_another_maker(cast, person, settings):
    link = passwords.reset_link(cast.admin, person)
    assert works(link)
    for other in (cast.manager.pk, 0):
        assert not works(link.replace(f"/reset/{cast.admin.pk}/", f"/reset/{other}/"))
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert not works(link)


def test_an_admin_can_make_their_own_link(cast):
    assert works(reset_link(cast.admin, cast.admin))


def test_changing_a_password_ends_only_the_other_logins(person):
    here, there = browser(person), browser(person)
    here.post("/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})
    assert (who(here), who(there)) == ("translator", "")
    assert sign_in("translator", NEW).status_code == 302


def test_deactivation_ends_everything_and_reactivation_revives_none_of_it(cast, person, project):
    people.accept(people.find_invitation(people.invite(cast.admin, None).split("/")[2]), person)
    first, second = browser(person), browser(person)
    secret, invitation = tokens.create(person, "script"), people.invite(person, None)
    handed_out = reset_link(person, cast.manager)
    admin = browser(cast.admin)

    assert "Reactivate translator" in admin.post(deactivation(person), follow=True).text
    assert (who(first), tokens.use(secret), works(handed_out)) == ("", None, False)
    assert sign_in("translator", PASSWORD).status_code == 200
    assert "Reactivate them" in admin.post(f"/people/{person.pk}/reset/", follow=True).text

    admin.post(f"/people/{person.pk}/reactivate/")
    assert (who(second), tokens.use(secret), works(handed_out)) == ("", None, False)
    assert Client().get(invitation).status_code == 404
    assert sign_in("translator", PASSWORD).status_code == 302
    assert person.memberships.get().project == project


def deactivation(person):
    return f"/people/{person.pk}/deactivate/"


def test_a_deactivated_persons_own_link_ends_and_a_late_save_does_not_revive_them(cast, person):
    link = reset_link(cast.admin, person)
    browser(cast.admin).post(deactivation(person))
    assert not works(link)
    people.reactivate(cast.admin, User.objects.get(pk=person.pk))
    assert not works(link)
    browser(cast.admin).post(deactivation(person))
    passwords.change(person, NEW)
    assert not User.objects.get(pk=person.pk).is_active


def test_an_admin_cannot_deactivate_themselves(cast):
    page = browser(cast.admin).post(deactivation(cast.admin), follow=True)
    assert "cannot deactivate yourself" in page.text
    assert who(page.client) == "admin"


class Provider(HTTPServer):
    """Signs ID tokens for the codes that it has handed out."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.issuer, self.codes, self.down = f"http://127.0.0.1:{self.server_port}", {}, False

    def visit(self, client, path, key=KEY, reply=None, **claims):
        """Follow a link to the provider, sign in there, and come back."""
        sent = client.get(path).url
        assert sent.startswith(f"{self.issuer}/authorize?")
        asked, now = dict(parse_qsl(urlsplit(sent).query)), int(time.time())
        usual = {"iss": self.issuer, "aud": "emendo", "sub": "1", "iat": now, "exp": now + 600}
        claims = usual | {"nonce": asked["nonce"]} | claims
        token = {"id_token": jwt.encode({"alg": "ES256", "kid": "one"}, claims, key)} if key else {}
        self.codes["code"] = asked["code_challenge"], token
        reply = {"code": "code", "state": asked["state"]} | (reply or {})
        return client.get(asked["redirect_uri"], reply, follow=True)


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        pages = {
            "/.well-known/openid-configuration": {
                "issuer": issuer,
                "authorization_endpoint": f"{issuer}/authorize",
                "token_endpoint": f"{issuer}/token",
                "jwks_uri": f"{issuer}/keys",
                "id_token_signing_alg_values_supported": ["ES256"],
            },
            "/keys": {"keys": [KEY.as_dict(private=False)]},
        }
        self.answer(503 if self.server.down else 200, pages[self.path])

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        challenge, token = self.server.codes.pop(form["code"], (None, None))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        client = base64.b64decode(self.headers["Authorization"].removeprefix("Basic "))
        if (proof.decode().rstrip("="), client) == (challenge, b"emendo:secret"):
            self.answer(200, {"access_token": "unused", "token_type": "Bearer", **token})
        else:
            self.answer(400, {"error": "invalid_grant"})

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.OIDC = {"issuer": server.issuer, "client_id": "emendo", "client_secret": "secret"}
        yield server
        server.shutdown()


def connect(provider, user, **claims):
    client = browser(user)
    key = client.get("/password/").context["connect_key"]
    return provider.visit(client, f"/password/oidc/?key={key}", **claims)


def test_a_connected_account_signs_in_and_goes_on_only_within_the_site(provider, person, client):
    assert "/login/oidc/?next=/tokens/" in client.get("/login/?next=/tokens/").text
    assert "You can now sign in" in connect(provider, person).text
    for after, reached in {"/tokens/": "/tokens/", "//elsewhere.invalid/": "/", "x": "/"}.items():
        page = provider.visit(Client(), f"/login/oidc/?next={after}")
        assert (who(page.client), page.redirect_chain) == ("translator", [(reached, 302)])


def test_connecting_needs_the_pages_own_link_and_takes_no_ones_place(provider, person, cast):
    assert browser(person).get("/password/oidc/?key=guess").url == "/password/"
    connect(provider, person)
    assert "connected to someone else" in connect(provider, cast.manager).text
    assert "company account already" in connect(provider, person, sub="2").text
    assert User.objects.exclude(identity="").get() == person


def test_only_an_invitation_makes_an_account_and_a_name_matches_no_one(provider, cast, project):
    page = provider.visit(Client(), "/login/oidc/", preferred_username="admin")
    assert "Ask a manager for an invitation link, or" in page.text
    assert who(page.client) == ""
    link = people.invite(cast.manager, project, "reviewer")
    assert f"{link}oidc/" in Client().get(link).text
    page = provider.visit(Client(), f"{link}oidc/", preferred_username="ADMIN")
    new = get_user(page.client)
    assert (new.username, new.is_admin, new.has_usable_password()) == ("ADMIN-2", False, False)
    assert new.memberships.get().role == "reviewer"
    assert Client().get(f"{link}oidc/").status_code == 404
    assert who(provider.visit(Client(), "/login/oidc/", name="Renamed").client) == "ADMIN-2"


def test_a_deactivated_person_is_refused_even_with_an_invitation(provider, person, cast):
    connect(provider, person)
    people.deactivate(cast.admin, person)
    for path in ("/login/oidc/", f"{people.invite(cast.admin, None)}oidc/"):
        page = provider.visit(Client(), path)
        assert (who(page.client), "has been deactivated" in page.text) == ("", True)
    assert Invitation.objects.count() == 1


def test_an_answer_that_cannot_be_trusted_is_refused(provider, person):
    connect(provider, person)
    for fault in (
        {"nonce": "another"},
        {"key": OTHER_KEY},
        {"key": None},
        {"iss": "https://elsewhere.invalid"},
        {"aud": "another", "azp": "emendo"},
        {"exp": 1},
        {"sub": ""},
        {"reply": {"state": "another"}},
        {"reply": {"code": "another"}},
        {"reply": {"error": "access_denied"}},
    ):
        page = provider.visit(Client(), "/login/oidc/", **fault)
        assert (who(page.client), "could not be verified" in page.text) == ("", True), fault


def test_a_provider_that_is_down_or_not_set_up_gives_a_message(provider, client, settings, db):
    provider.down = True
    assert "is not answering" in client.get("/login/oidc/", follow=True).text
    settings.OIDC = {}
    page = client.get("/login/oidc/done/", follow=True).text
    assert "not set up here" in page
    assert "/login/oidc/" not in page


def test_names_stay_text(cast, project):
    markup = "<img src=x onerror=alert(1)>"
    projects.create(cast.admin, markup, markup, project.scope.pair).memberships.create(
        user=cast.manager, role="manager"
    )
    named = cast.manager.memberships.exclude(project=project).get().project
    tokens.create(cast.admin, markup)
    admin, invitation = browser(cast.admin), people.invite(cast.admin, named, "translator")
    own = f"/projects/{named.pk}/"
    for path in ("/", "/tokens/", "/people/", "/projects/new/", "/training/", own, invitation):
        page = admin.get(path).text
        assert ("&lt;img" in page, markup in page) == (True, False), path
