"""Calling a web service, with the retries that DeepL and OpenAI both ask for."""

import json
import random
import time
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import httpx

from editor.engines.protocol import BatchError, EngineError, UnansweredError

ATTEMPTS, FIRST_WAIT, LONGEST_WAIT, TIMEOUT = 5, 1.0, 60.0, 120.0
_PATIENCE = 5  # times as long after a 429, so that the waits outlast a limit for each minute
_MOST_BYTES = 10 * 1024**2
_NO_QUOTA = 456  # DeepL's own status
_TRY_FEWER = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)
_REASONS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "It refused the key.",
    HTTPStatus.FORBIDDEN: "It refused the key.",
    HTTPStatus.NOT_FOUND: "It does not know this address or model.",
}


def host(address: str) -> str:
    return urlsplit(address).hostname or address


def call(url: str, body: object = None, headers: Mapping[str, str] | None = None) -> Any:
    """POST the body or, with none, GET. A redirect is not followed: it would take the key along."""
    for attempt in range(ATTEMPTS):
        status, wait = 0, FIRST_WAIT * 2**attempt * random.uniform(1, 1.25)
        try:
            status, asked, content = _once(url, body, headers)
        except httpx.ReadTimeout:  # a slow model would be no faster with the same texts again
            raise UnansweredError("It did not answer in time.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            reason = "It could not be reached."
        else:
            if status == HTTPStatus.OK:
                return _parsed(content)
            reason = _reason_to_retry(status, content)
            limited = status == HTTPStatus.TOO_MANY_REQUESTS
            wait = max(wait, asked) if asked else wait * (_PATIENCE if limited else 1)
        if attempt + 1 < ATTEMPTS:
            time.sleep(min(wait, LONGEST_WAIT))
    error = UnansweredError if status == HTTPStatus.INTERNAL_SERVER_ERROR else EngineError
    raise error(f"{reason} It was tried {ATTEMPTS} times.")


def _once(url: str, body: object, headers: Mapping[str, str] | None) -> tuple[int, float, bytes]:
    method, content, asked = "GET" if body is None else "POST", b"", 0.0
    with httpx.stream(method, url, json=body, headers=headers, timeout=TIMEOUT) as reply:
        for chunk in reply.iter_bytes():
            if len(content := content + chunk) > _MOST_BYTES:
                raise BatchError("Its answer was far too long.")
    with suppress(KeyError, ValueError):
        asked = float(reply.headers["Retry-After"])
    return reply.status_code, asked, content


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content)
    except ValueError:
        raise EngineError("Its answer was not JSON. Check the address.") from None


def _reason_to_retry(status: int, content: bytes) -> str:
    """Raises if trying again cannot help. A service's own message may quote the key or the text."""
    if status == _NO_QUOTA or b"insufficient_quota" in content:
        raise EngineError("Its quota is used up.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return "It kept asking for fewer requests."
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        return f"It had an error of its own ({status})."
    if status == HTTPStatus.BAD_REQUEST and b"API key" in content:  # as LibreTranslate says it
        raise EngineError("It needs a valid key.")
    if status in _TRY_FEWER:
        raise BatchError(f"It refused the request ({status}). It may lack these languages.")
    raise EngineError(_REASONS.get(status, f"It answered {status}. Check the address."))
