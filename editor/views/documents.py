"""Uploading, removing, exporting and reopening documents."""

import io

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.forms.pages import UploadForm
from editor.models import Document
from editor.services import documents, progress
from editor.views.requests import Request, cleaned, for_the_editor, refusals_shown


@require_POST
def upload(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        file = cleaned(UploadForm(request.POST, request.FILES))["file"]
        documents.upload(request.user, project, file)
    return redirect("project", pk)


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk, imported=False)
    with refusals_shown(request):
        documents.remove(request.user, document)
        messages.success(request, f"{document} was removed.")
    return redirect("project", document.project_id)


@require_POST
def export(request: Request, pk: int) -> HttpResponseBase:
    document = permissions.get_document(request.user, pk)
    with refusals_shown(request):
        return FileResponse(
            io.BytesIO(documents.export(document)),
            as_attachment=True,
            filename=document.name,
            content_type="application/octet-stream",
        )
    return redirect("project", document.project_id)


@require_GET
@for_the_editor
def export_warning(request: Request, document: Document) -> dict[str, str]:
    return {"warning": progress.of(document).export_warning}


@require_POST
def reopen(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    with refusals_shown(request):
        documents.reopen(request.user, document)
        messages.success(request, f"{document} follows the live model and the lanes again.")
    return redirect("project", document.project_id)
