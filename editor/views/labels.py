"""The admin's page of all labels."""

import tempfile
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.downloads import attachment
from editor.forms.training import ExclusionForm, LabelFilterForm
from editor.services import label_browser, label_export, labels
from editor.services.label_browser import FACETS
from editor.views.requests import Request, cleaned, refusals_shown

_ROWS_A_PAGE = 50


@require_GET
def page(request: Request) -> HttpResponse:
    filters = _filters(request)
    chosen = label_browser.chosen(**filters)
    context = {
        "form": LabelFilterForm(request.GET),
        "counts": label_browser.counts(chosen),
        "histogram": label_browser.histogram(chosen),
        "narrowed": [
            (facet, label_browser.name_of(facet, filters[facet]), request.GET[facet])
            for facet in FACETS
            if filters[facet]
        ],
        "facets": {f: label_browser.groups(chosen, f) for f in FACETS if not filters[f]},
        "page": Paginator(chosen.order_by("-pk"), _ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "training/labels.html", context)


@require_POST
def exclude(request: Request) -> HttpResponse:
    chosen = label_browser.chosen(**_filters(request))
    with refusals_shown(request):
        given = cleaned(ExclusionForm(request.POST))
        chosen = chosen.filter(pk=given["label"]) if given["label"] else chosen
        count = labels.exclude(request.user, chosen, given["excluded"])
        outcome = "excluded from" if given["excluded"] else "back in"
        messages.success(
            request, f"{count:,} label{pluralize(count, ' is,s are')} {outcome} learning."
        )
    return redirect(f"{reverse('labels')}?{request.GET.urlencode()}")


@require_GET
def download(request: Request, kind: str) -> FileResponse:
    """Excluded labels come only if they are what was asked for."""
    filters = _filters(request)
    if kind not in label_export.WRITERS:
        raise Http404
    filters["excluded"] = bool(filters["excluded"])
    chosen = label_browser.chosen(**filters)
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    label_export.WRITERS[kind](request.user, chosen, file)
    return attachment("labels", kind, file)


def _filters(request: Request) -> dict[str, Any]:
    permissions.require_admin(request.user)
    if not (form := LabelFilterForm(request.GET)).is_valid():
        raise BadRequest("A filter in the address is not valid.")
    return form.cleaned_data
