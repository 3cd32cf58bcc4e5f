import pytest
from django.utils import timezone

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Invitation, User
from editor.services import people, projects


def account(name):
    return {"username": name, "password1": "a long phrase", "password2": "a long phrase"}


def test_only_the_newest_first_link_creates_the_admin_and_only_once(client, db):
    old, link = people.first_admin_link(), people.first_admin_link()
    assert client.post(old, account("early")).status_code == 404
    assert client.post(link, account("first")).url == "/"
    assert client.post(link, account("second")).status_code == 404
    assert User.objects.get().is_admin
    assert people.first_admin_link() is None


def test_an_invitation_gives_one_role_in_one_project(client, cast, project):
    link = people.invite(cast.manager, project, "translator")
    assert link.split("/")[2] not in str(Invitation.objects.values())
    assert b"already exists" in client.post(link, account("MANAGER")).content
    client.post(link, account("new"))
    user = User.objects.get(username="new")
    assert not user.is_admin
    assert list(user.memberships.values_list("project", "role")) == [(project.pk, "translator")]
    assert client.login(username="NEW", password="a long phrase")


def test_opening_a_link_does_not_use_it_and_joining_never_demotes(client, cast, project):
    link = people.invite(cast.admin, project, "translator")
    client.force_login(cast.manager)
    assert b"Join as manager" in client.get(link).content
    assert client.post(link).status_code == 302
    assert cast.manager.memberships.get().role == "manager"


def test_a_link_ends_with_time_or_with_its_senders_membership(client, cast, project):
    old = people.invite(cast.admin, project, "translator")
    Invitation.objects.update(expires_at=timezone.now())
    kept_back = people.invite(cast.manager, project, "manager")
    people.remove_member(cast.admin, cast.manager.memberships.get())
    assert [client.get(link).status_code for link in (old, kept_back)] == [404, 404]


def test_a_manager_cannot_start_work_for_a_strangers_client(cast, project):
    pair = Pair("en", "de")
    projects.create(cast.admin, "Secret", "Élan", pair)
    assert projects.create(cast.manager, "More", " client  a", pair).client == project.client
    with pytest.raises(RefusedError):
        projects.create(cast.manager, "Mine", "élan", pair)
