"""A document as a file: uploading, correcting, translating, exporting and removing it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from editor import downloads, formats, permissions
from editor.forms.files import ColumnsForm, NewVersionForm, UploadForm
from editor.models import Document
from editor.services import documents, exporting, progress, translations
from editor.views.requests import Request, cleaned, for_the_editor, project_page, refusals_shown

_ROWS_PREVIEWED, _NAMES_LISTED = 8, 5


@require_POST
def upload(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        given = cleaned(UploadForm(request.POST, request.FILES))
        _, skipped = documents.upload_many(request.user, project, given["file"], given["mt"])
        if skipped:
            names = ", ".join(skipped[:_NAMES_LISTED]) + "…" * (len(skipped) > _NAMES_LISTED)
            messages.error(request, f"Left out, as no supported type: {names}")
    return redirect("project", pk)


@require_GET
def page(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    context = {
        "document": document,
        "worked_on": document.pk in documents.worked_on(document.project),
        "version_form": NewVersionForm(),
        "takes_mt_file": formats.extension(document.name) in formats.ONE_LANGUAGE,
        "takes_scores": exporting.takes_scores(document),
        "warning": exporting.warning(document, progress.of(document)),
        "engines": document.project.engines.all(),
    }
    if documents.has_columns(document) and not document.pending:
        with refusals_shown(request):
            rows, layout, sheets = documents.preview(document, request.GET.get("sheet", ""))
            rows = [row for row in rows if any(row.cells)]
            shown = [row for row in rows if row.start < layout["header"]][:3]
            shown += [row for row in rows if row.start >= layout["header"]][:_ROWS_PREVIEWED]
            width = max([0, *(len(row.cells) for row in shown)])
            context |= {
                "rows": [(row.start, (row.cells + [""] * width)[:width]) for row in shown],
                "layout": layout,
                "roles": (layout["roles"] + [""] * width)[:width],
                "choices": ColumnsForm.ROLES,
                "sheets": sheets,
            }
    return project_page(request, document.project, "document", **context)


@require_POST
def correct_columns(request: Request, pk: int) -> HttpResponse:
    if not documents.has_columns(document := _managed(request, pk)):
        raise Http404
    with refusals_shown(request):
        documents.correct_columns(request.user, document, cleaned(ColumnsForm(request.POST)))
    return redirect("project", document.project_id)


@require_POST
def new_version(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    with refusals_shown(request):
        given = cleaned(NewVersionForm(request.POST, request.FILES))
        documents.upload(request.user, document.project, given["file"], given["mt"], document)
    return redirect("project", document.project_id)


@require_POST
def translate(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    with refusals_shown(request):
        translations.request(request.user, document, "everything" in request.POST)
    return redirect("project", document.project_id)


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
        return downloads.export(exporting.export(document, "scores" in request.POST))
    return redirect("project", document.project_id)


@require_GET
@for_the_editor
def export_warning(request: Request, document: Document) -> dict[str, str]:
    return {"warning": exporting.warning(document, progress.of(document))}


@require_POST
def reopen(request: Request, pk: int) -> HttpResponse:
    document = permissions.get_document(request.user, pk)
    with refusals_shown(request):
        documents.reopen(request.user, document)
        messages.success(request, f"{document} follows the live model and the lanes again.")
    return redirect("project", document.project_id)


def _managed(request: Request, pk: int) -> Document:
    document = permissions.get_document(request.user, pk, imported=False)
    permissions.require_manager(request.user, document.project)
    return document
