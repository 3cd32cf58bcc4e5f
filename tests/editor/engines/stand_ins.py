"""Local servers that answer as each service documents, and that can be told to misbehave."""

import json
import re
import shutil
import subprocess
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from editor.engines import Settings, web

KEY = "k3y-that-stays-secret"
HANG = object()
_OUTSIDE_MARKUP = re.compile(r"(<[^>]*>|&\w+;)|[^<&]+")


def _has_apertium():
    found = shutil.which("apertium")
    return (
        found
        and b"eng-spa" in subprocess.run([found, "-l"], capture_output=True, check=False).stdout
    )


needs_apertium = pytest.mark.skipif(not _has_apertium(), reason="apertium-eng-spa is missing")


def shout(text):
    return _OUTSIDE_MARKUP.sub(lambda found: found[1] or found[0].upper(), text)


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


# For each kind: its path, the key and the texts in a request, and the reply that holds texts.
_SERVICES = {
    "chat": (
        "/chat/completions",
        lambda headers, body: headers.get("Authorization", "").removeprefix("Bearer "),
        lambda body: list(json.loads(body["messages"][-1]["content"]).values()),
        lambda texts: completion(json.dumps(dict(enumerate(texts, 1)))),
    ),
    "deepl": (
        "/v2/translate",
        lambda headers, body: headers.get("Authorization", "").removeprefix("DeepL-Auth-Key "),
        lambda body: body["text"],
        lambda texts: {
            "translations": [{"detected_source_language": "EN", "text": t} for t in texts]
        },
    ),
    "libretranslate": (
        "/translate",
        lambda headers, body: body.get("api_key"),
        lambda body: body["q"],
        lambda texts: {"translatedText": texts},
    ),
}
WEB_KINDS = list(_SERVICES)


class StandIn(ThreadingHTTPServer):
    """`translate` gives a text's translation, or None to leave it out.

    `instead` sees a request's texts first, and may give HANG, or a status, a body and headers.
    """

    def __init__(self, kind):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.kind, self.address = kind, f"http://127.0.0.1:{self.server_port}"
        self.settings = Settings(self.address, "a-model", KEY)
        self.translate, self.instead = shout, lambda texts: None
        self.languages = ["en", "es", "ro", "nb", "zh"]
        self.bodies, self.batches, self.closing = [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def asked(self):
        return [text for batch in self.batches for text in batch]

    def first(self, *replies):
        left = list(replies)
        self.instead = lambda texts: left.pop(0) if left else None

    def answer(self, path, headers, body):
        own_path, key_in, texts_in, reply_with = _SERVICES[self.kind]
        if path != own_path:
            return 404, {"error": "Not Found"}
        if (key := key_in(headers, body)) != KEY:
            return 401 if self.kind == "chat" else 403, {"error": f"Invalid API key {key}"}
        self.bodies.append(body)
        self.batches.append(texts := texts_in(body))
        found = [text for text in map(self.translate, texts) if text is not None]
        return self.instead(texts) or (200, reply_with(found))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        codes = self.server.languages
        listed = [{"code": code, "name": code, "targets": codes} for code in codes]
        self._send(*(200, listed) if self.path == "/languages" else (404, {}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if (reply := self.server.answer(self.path, self.headers, body)) is HANG:
            self.server.closing.wait()
        else:
            self._send(*reply)

    def _send(self, status, body, headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Starts a stand-in. `serve.waits` lists the pauses between attempts, which are not taken."""
    with ExitStack() as servers:

        def start(kind):
            return servers.enter_context(StandIn(kind))

        start.waits = []
        monkeypatch.setattr(web, "time", SimpleNamespace(sleep=start.waits.append))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield start
