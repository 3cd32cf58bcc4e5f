"""Finding, and changes to many segments at once."""

from typing import Any

from django.views.decorators.http import require_POST

from editor.forms.editing import ConfirmForm, LockForm, QueryForm, ReplaceForm, UndoForm
from editor.models import Document
from editor.services import revisions, search, selection
from editor.views.panel import part
from editor.views.requests import Request, cleaned, for_the_editor

_MOST_PREVIEWED = 100


@require_POST
@for_the_editor
def find(request: Request, document: Document) -> dict[str, Any]:
    return {"positions": search.find(document, **cleaned(QueryForm(request.POST)))}


@require_POST
@for_the_editor
def preview(request: Request, document: Document) -> dict[str, Any]:
    changes = search.preview(document, search.Replacement(**cleaned(ReplaceForm(request.POST))))
    confirmed = sum(change.confirmed for change in changes)
    shown = changes[:_MOST_PREVIEWED]
    return part("preview", document, count=len(changes), confirmed=confirmed, shown=shown) | {
        "fingerprint": search.fingerprint(changes) if changes else ""
    }


@require_POST
@for_the_editor
def replace(request: Request, document: Document) -> dict[str, Any]:
    wanted = search.Replacement(**cleaned(ReplaceForm(request.POST)))
    previewed = request.POST.get("fingerprint", "")
    return search.replace(request.user, document, wanted, previewed)._asdict()


@require_POST
@for_the_editor
def confirm(request: Request, document: Document) -> dict[str, Any]:
    batch, left = selection.confirm(request.user, document, **cleaned(ConfirmForm(request.POST)))
    return batch._asdict() | {"left": left}


@require_POST
@for_the_editor
def lock(request: Request, document: Document) -> dict[str, Any]:
    return {"changed": selection.lock(request.user, document, **cleaned(LockForm(request.POST)))}


@require_POST
@for_the_editor
def undo(request: Request, document: Document) -> dict[str, Any]:
    changed, left = revisions.undo(request.user, document, **cleaned(UndoForm(request.POST)))
    return {"changed": changed, "left": left}
