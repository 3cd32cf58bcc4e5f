import pytest

from editor.services import answering, api_calls, tokens


@pytest.fixture
def call(client, cast):
    """Calls the API as one of the cast."""
    secrets = {name: tokens.create(user, "tests") for name, user in vars(cast).items()}

    def call(method, path, body=None, by="admin", **more):
        headers = {"Authorization": f"Bearer {secrets[by]}"} if by else {}
        if body is not None:
            more = {"data": body, "content_type": "application/json"}
        return getattr(client, method.lower())(f"/api/v1/{path}", headers=headers, **more)

    return call


@pytest.fixture
def answered_here(monkeypatch, base_folder):
    """The worker's part runs in the caller's thread. tests/browser has the real worker."""
    monkeypatch.setattr(api_calls, "enqueue", lambda task, pk: answering.answer(pk))
