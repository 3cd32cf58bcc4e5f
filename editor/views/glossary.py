"""A client's glossary, as seen from one of its projects."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.downloads import attachment, spreadsheet
from editor.errors import RefusedError
from editor.formats import termbase
from editor.forms.files import TermbaseForm
from editor.forms.pages import TermForm
from editor.services import glossary
from editor.spreadsheets import Sheet
from editor.views.requests import Request, cleaned, project_page, refusals_shown

_PAGE = 100


def page(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    form = TermForm(request.POST or None)
    if form.is_valid():
        try:
            term = glossary.add(request.user, project, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{term} was added.")
            return redirect("glossary", pk)
    terms = glossary.search(project.scope, request.GET.get("q", "").replace("\0", ""))
    shown = Paginator(terms, _PAGE).get_page(request.GET.get("page"))
    return project_page(
        request, project, "glossary", form=form, terms=shown, file_form=TermbaseForm()
    )


@require_POST
def upload(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        file = cleaned(TermbaseForm(request.POST, request.FILES))["file"]
        added, known = glossary.add_from(request.user, project, file)
        skipped = f", {known:,} already known" * bool(known)
        messages.success(request, f"Terms in {file.name}: {added:,} added{skipped}.")
    return redirect("glossary", pk)


@require_GET
def download(request: Request, pk: int, kind: str) -> FileResponse:
    project = permissions.get_project(request.user, pk)
    terms = glossary.listed(request.user, project)
    if kind == "tbx":
        return attachment(
            f"{project.client} glossary", kind, termbase.as_tbx(terms, project.scope.pair)
        )
    rows = [(t.source or termbase.ANY_SOURCE, t.target, "yes" * t.forbidden, t.note) for t in terms]
    return spreadsheet(
        f"{project.client} glossary", kind, Sheet("Glossary", termbase.Term._fields, rows)
    )


@require_POST
def remove(request: Request, pk: int, term: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    found = get_object_or_404(glossary.terms(project.scope), pk=term)
    glossary.remove(request.user, project, found)
    messages.success(request, f"{found} was removed.")
    return redirect("glossary", pk)
