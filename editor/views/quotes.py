"""The quote before work, the report after it, and their downloads."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.downloads import spreadsheet
from editor.forms.managing import RatesForm
from editor.services import quotes, reports, trust, workload
from editor.views.requests import Request, cleaned, project_page, refusals_shown


@require_GET
def page(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    busy, quote = quotes.unsettled(project), quotes.current(request.user, project)
    *lines, total = quotes.lines(quote)
    form = RatesForm(
        initial={"currency": quote.currency} | {each.kind: each.rate for each in lines}
    )
    return project_page(
        request,
        project,
        "quote",
        quote=quote,
        form=form,
        lines=[(line, form[line.kind]) for line in lines],
        total=total,
        saved=[(each, quotes.lines(each)[-1]) for each in project.quotes.select_related("author")],
        priced=workload.priced(project),
        trust=trust.trust(project.scope),
        busy=busy,
    )


@require_POST
def save(request: Request, pk: int) -> HttpResponse:
    """Both buttons save the rates, so that a quote has the ones that were on the screen."""
    project = permissions.get_managed_project(request.user, pk)
    with refusals_shown(request):
        rates = cleaned(RatesForm(request.POST))
        quotes.set_rates(request.user, project, rates.pop("currency"), rates)
        if "keep" in request.POST:
            quotes.save(request.user, project)
        messages.success(request, "Quote saved." if "keep" in request.POST else "Rates saved.")
    return redirect("quote", pk)


@require_GET
def download(request: Request, pk: int, quote: int, kind: str) -> FileResponse:
    project = permissions.get_managed_project(request.user, pk)
    saved = get_object_or_404(project.quotes, pk=quote)
    return spreadsheet(f"{project} quote-{saved.created_at:%Y-%m-%d}", kind, quotes.sheet(saved))


@require_GET
def report(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    context = {"report": reports.of(project), "trust": trust.trust(project.scope)}
    return project_page(request, project, "report", **context)


@require_GET
def download_report(request: Request, pk: int, kind: str) -> FileResponse:
    project = permissions.get_managed_project(request.user, pk)
    return spreadsheet(f"{project} report", kind, reports.sheet(project))
