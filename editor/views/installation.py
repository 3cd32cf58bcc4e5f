"""The installation as a whole: its health, status, log and clients."""

from http import HTTPStatus

from django import db
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET, require_POST, require_safe

from editor import permissions
from editor.models import Client, Deed, Standing
from editor.services import clients, status, unscorable
from editor.views.requests import Request, refusals_shown

_ROWS_A_PAGE = 50


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """People can edit with no worker, so only the database decides the status code."""
    try:
        unserved = status.unserved()
    except db.Error:
        return JsonResponse({"status": "down"}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "degraded" if unserved else "ok", "unserved": unserved})


@require_GET
def status_page(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    context = {
        "workers": status.workers(),
        "unserved": status.unserved(),
        "backlog": status.backlog(),
        "failures": status.failures(),
        "set_aside": unscorable.all_set_aside().select_related("document")[:_ROWS_A_PAGE],
    }
    return render(request, "installation/status.html", context)


@require_POST
def retry(request: Request, kind: str, pk: int) -> HttpResponse:
    if kind not in status.KINDS:
        raise Http404
    with refusals_shown(request):
        status.retry(request.user, kind, pk)
        messages.success(request, "It is being tried again.")
    return redirect("status")


@require_POST
def retry_scoring(request: Request) -> HttpResponse:
    count = unscorable.retry(request.user)
    messages.success(request, f"Scoring {count:,} segment{pluralize(count)} again.")
    return redirect("status")


@require_GET
def log(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    deeds = Paginator(Deed.objects.select_related("author"), _ROWS_A_PAGE)
    return render(
        request, "installation/log.html", {"page": deeds.get_page(request.GET.get("page"))}
    )


@require_GET
def all_clients(request: Request) -> HttpResponse:
    permissions.require_admin(request.user)
    projects = Count("project", filter=~Q(project__standing=Standing.DELETED))
    found = Client.objects.annotate(projects=projects).order_by("name")
    return render(request, "installation/clients.html", {"clients": found})


def delete_client(request: Request, pk: int) -> HttpResponse:
    permissions.require_admin(request.user)
    client = get_object_or_404(Client, pk=pk)
    if request.method == "POST":
        with refusals_shown(request):
            clients.delete(request.user, client, request.POST.get("name", ""))
            messages.success(request, "The client has been deleted.")
            return redirect("clients")
    context = {
        "client": client,
        "projects": permissions.projects_of(request.user).filter(client=client),
        "pooled": clients.pooled_versions(client),
    }
    return render(request, "installation/delete_client.html", context)
