"""Headers that keep clients' text on this server."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
# Inline styles are allowed because CodeMirror writes its own.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def protect(get_response: View) -> View:
    """Pages load nothing from elsewhere, and no cache keeps them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
