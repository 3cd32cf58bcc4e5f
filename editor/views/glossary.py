"""A client's glossary, as seen from one of its projects."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from editor import permissions
from editor.errors import RefusedError
from editor.forms.pages import TermForm
from editor.services import glossary
from editor.views.requests import Request, project_page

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
    terms = glossary.search(project.scope, request.GET.get("q", ""))
    shown = Paginator(terms, _PAGE).get_page(request.GET.get("page"))
    return project_page(request, project, "glossary", form=form, terms=shown)


@require_POST
def remove(request: Request, pk: int, term: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    found = get_object_or_404(glossary.terms(project.scope), pk=term)
    glossary.remove(request.user, project, found)
    messages.success(request, f"{found} was removed.")
    return redirect("glossary", pk)
