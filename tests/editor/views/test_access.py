"""Every route, as every kind of person."""

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import get_resolver, reverse

from editor.models import Corpus, Engine, Invitation, MemoryUpload, ModelVersion
from editor.services import assignments, glossary, people, quotes
from editor.views import deeds

ANYONE, SIGNED_IN, MEMBER, REVIEWER, MANAGER, ADMIN = range(6)
PEOPLE = [None, "outsider", "translator", "reviewer", "manager", "admin"]
ON_A_DOCUMENT = [
    *("editor", "outline", "rows", "marks", "concordance", "find", "preview", "replace"),
    *("confirm", "undo", "export", "export_warning"),
]
ON_A_SEGMENT = ["save", "dismiss", "comment", "serious_error", "matches", "details"]
MANAGING = [
    *("lanes", "either_side", "hide_drafts", "approval", "approval_on", "approval_off"),
    *("undo_approvals", "quote", "save_quote", "report", "assign", "archive", "bring_back"),
    *("delete_project", "upload_terms", "memory", "download_memory", "project_engines"),
]
MANAGING_A_DOCUMENT = ["document", "columns", "new_version", "translate", "lock", "reopen"]
ON_A_SCOPE = [
    *("learning", "plan", "training_data", "upload_labels", "upload_corpus", "upload_version"),
    "promote_base",
]
ON_A_VERSION = ["version", "download_version", "cancel_version", "discard_version", "roll_back"]
# The least that a person must be to use each route.
ROUTES = {
    "login": ANYONE,
    "join": ANYONE,
    "health": ANYONE,
    **dict.fromkeys(["reset_password", "oidc_start", "oidc_finish", "oidc_join"], ANYONE),
    "oidc_connect": SIGNED_IN,
    **dict.fromkeys(["make_reset_link", "deactivate", "reactivate"], ADMIN),
    "tokens": SIGNED_IN,
    "revoke_token": SIGNED_IN,
    "logout": SIGNED_IN,
    "home": SIGNED_IN,
    "password": SIGNED_IN,
    **dict.fromkeys(["project", "glossary", *ON_A_DOCUMENT, *ON_A_SEGMENT], MEMBER),
    **dict.fromkeys([*MANAGING, "download_quote", "download_report", "unassign"], MANAGER),
    **dict.fromkeys(
        [
            "project_settings",
            "remove_term",
            "remove_memory",
            "download_terms",
            *MANAGING_A_DOCUMENT,
        ],
        MANAGER,
    ),
    **dict.fromkeys(["new_project", "thresholds", "upload", "invite", "withdraw"], MANAGER),
    **dict.fromkeys(["remove_member", "remove_document"], MANAGER),
    **dict.fromkeys(["people", "invite_admin", "sample", "training"], ADMIN),
    **dict.fromkeys(["remove_labels", "remove_corpus", "promote"], ADMIN),
    **dict.fromkeys(["labels", "exclude_labels", "download_labels", "removed_labels"], ADMIN),
    **dict.fromkeys(["engines", "new_engine", "engine", "remove_engine"], ADMIN),
    **dict.fromkeys(["status", "retry", "retry_scoring", "log", "clients", "delete_client"], ADMIN),
    **dict.fromkeys([*ON_A_SCOPE, *ON_A_VERSION], ADMIN),
}
FORM = {
    "role": "translator",
    "edit_from": 40,
    "ready_from": 80,
    "recipes": "default",
    "positions": 0,
}


@pytest.fixture
def paths(cast, project, document, add_past_work):
    token = people.invite(cast.manager, project, "translator").split("/")[2]
    version = ModelVersion.objects.create(**project.scope.fields, number=1, status="done")
    version.removed = {"empty": []}
    version.folder.save("", ContentFile(b"model"))
    corpus = Corpus.objects.create(**project.scope.fields, status="failed")
    engine = Engine.objects.create(name="Rules", kind="apertium")
    member = project.memberships.get(user=cast.translator)
    arguments = {
        "download_quote": [project.pk, quotes.save(cast.manager, project).pk, "xlsx"],
        "download_report": [project.pk, "csv"],
        "unassign": [
            project.pk,
            assignments.assign(cast.manager, document, member, "translate").pk,
        ],
        "join": [token],
        "oidc_join": [token],
        "reset_password": [cast.admin.pk, "MQ", "ended"],
        **dict.fromkeys(["make_reset_link", "deactivate", "reactivate"], (cast.outsider.pk,)),
        "revoke_token": [1],
        "download_terms": [project.pk, "tbx"],
        "remove_memory": [project.pk, MemoryUpload.objects.create(**project.scope.fields).pk],
        "new_engine": ["deepl"],
        **dict.fromkeys(["engine", "remove_engine"], (engine.pk,)),
        "retry": ["corpus", corpus.pk],
        "delete_client": [project.client_id],
        "withdraw": [Invitation.objects.get().pk],
        "remove_member": [project.pk, member.pk],
        "remove_term": [project.pk, glossary.add(cast.admin, project, "a", "b", False, "").pk],
        "remove_labels": [add_past_work(3).pk],
        "remove_corpus": [corpus.pk],
        "download_labels": ["tsv"],
        "removed_labels": [version.pk, "empty"],
        **dict.fromkeys(ON_A_VERSION, (version.pk,)),
        "promote": [*project.scope, 1],
        **dict.fromkeys(["project", "thresholds", "upload", "invite"], (project.pk,)),
        **dict.fromkeys(["glossary", "project_settings", *MANAGING], (project.pk,)),
        **dict.fromkeys([*ON_A_DOCUMENT, *MANAGING_A_DOCUMENT, "remove_document"], (document.pk,)),
        **dict.fromkeys(ON_A_SEGMENT, (document.pk, 0)),
        **dict.fromkeys(ON_A_SCOPE, project.scope),
    }
    return {name: reverse(name, args=arguments.get(name, [])) for name in ROUTES}


def test_no_route_is_missing_from_the_table():
    assert {name for name in get_resolver().reverse_dict if isinstance(name, str)} == set(ROUTES)


def test_the_log_knows_only_real_routes():
    calls = set(get_resolver().namespace_dict["api"][1].reverse_dict)
    assert set(deeds.DEEDS) | set(deeds.DOWNLOADS) <= set(ROUTES) | calls


@pytest.mark.parametrize("rank", range(len(PEOPLE)), ids=str)
def test_access(rank, client, cast, paths):
    for name, needed in ROUTES.items():
        with transaction.atomic():
            if PEOPLE[rank]:
                client.force_login(getattr(cast, PEOPLE[rank]))
                getattr(cast, PEOPLE[rank]).tokens.create(pk=1)
            response = client.get(paths[name])
            if response.status_code == 405:
                response = client.post(paths[name], FORM)
            client.logout()
            transaction.set_rollback(True)
        to_login = "?next=" in response.get("Location", "")
        if rank >= needed and name.startswith("oidc"):  # it is not set up
            assert (response.status_code in (302, 404), to_login) == (True, False), name
        elif rank >= needed:
            assert (response.status_code in (200, 302, 422), to_login) == (True, False), name
        elif rank == ANYONE:
            assert to_login, name
        else:
            told = (rank >= MEMBER and needed == MANAGER) or name == "new_project"
            assert response.status_code == (403 if told else 404), name
