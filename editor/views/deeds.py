"""The log of what people do besides editing, through the pages or the API."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from editor.models import Deed, User

View = Callable[[HttpRequest], HttpResponse]
# For each thing done, the routes that do it. An API route has the name of its first call.
_ROUTES = {
    "Started a project": "new_project sample list_projects",
    "Changed a project's settings": "project_settings project_engines hide_drafts",
    "Set the lanes": "thresholds read_thresholds set_promise",
    "Turned auto-approval on": "approval_on",
    "Turned auto-approval off": "approval_off",
    "Undid auto-approvals": "undo_approvals",
    "Changed rates or saved a quote": "quote save_quote",
    "Changed assignments": "assign unassign",
    "Archived a project": "archive",
    "Brought a project back": "bring_back",
    "Deleted a project": "delete_project",
    "Deleted a client": "delete_client",
    "Uploaded documents": "upload list_documents new_version",
    "Corrected a table's columns": "columns",
    "Asked engines for drafts": "translate",
    "Exported a document": "export export_document",
    "Reopened a document": "reopen",
    "Removed a document": "remove_document",
    "Locked or unlocked segments": "lock",
    "Changed a glossary": "glossary remove_term upload_terms",
    "Changed a memory": "memory remove_memory",
    "Made an invitation": "invite invite_admin",
    "Withdrew an invitation": "withdraw",
    "Made a password reset link": "make_reset_link",
    "Deactivated a person": "deactivate",
    "Reactivated a person": "reactivate",
    "Removed a member": "remove_member",
    "Set up an engine": "new_engine engine",
    "Removed an engine": "remove_engine",
    "Added training data": "upload_labels upload_corpus",
    "Sent post-edits": "send_post_edits",
    "Removed training data": "remove_labels remove_corpus",
    "Excluded or included labels": "exclude_labels",
    "Saved a training plan or retrained": "plan list_versions",
    "Uploaded a model version": "upload_version",
    "Cancelled a run": "cancel_version cancel",
    "Discarded a model version": "discard_version",
    "Changed the live model": "promote promote_base roll_back",
    "Tried failed work again": "retry retry_scoring",
}
DEEDS = {name: text for text, names in _ROUTES.items() for name in names.split()}
DOWNLOADS = {
    "download_labels": "Downloaded labels",
    "send_post_edits": "Downloaded labels",
    "download_memory": "Downloaded a memory",
    "download_version": "Downloaded a model version",
}


def record(get_response: View) -> View:
    """Middleware. What was refused is not logged."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        route = request.resolver_match and request.resolver_match.url_name
        text = (DOWNLOADS if request.method in ("GET", "HEAD") else DEEDS).get(route or "")
        if text and _done(request, response):
            author = getattr(request, "auth", request.user)
            if isinstance(author, User):
                Deed.objects.create(author=author, text=text, path=request.path[:200])
        return response

    return middleware


def _done(request: HttpRequest, response: HttpResponse) -> bool:
    """A form that comes back as a page had errors."""
    shown_again = response.status_code == HTTPStatus.OK and "html" in response["Content-Type"]
    refused = response.status_code >= HTTPStatus.BAD_REQUEST or hasattr(request, "refused")
    return not (shown_again or refused)
