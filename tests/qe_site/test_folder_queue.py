from django.conf import settings

from qe_site.celery import app
from tests.editor.conftest import take_messages


def test_an_unreadable_message_is_dropped_and_the_rest_keep_their_order():
    list(take_messages())
    (settings.HOME / "queue" / "1-cut-short.scoring.msg").write_text('{"bo')
    for task in ("first", "second"):
        app.send_task(task)
    assert [message.headers["task"] for message in take_messages()] == ["first", "second"]
    assert not list((settings.HOME / "queue").iterdir())
