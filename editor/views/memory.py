"""A client's memory, as seen from one of its projects."""

import tempfile

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_POST

from editor import permissions
from editor.downloads import attachment
from editor.forms.files import MemoryForm
from editor.services import memory, memory_files
from editor.views.requests import Request, cleaned, project_page, refusals_shown


def page(request: Request, pk: int) -> HttpResponse:
    project = permissions.get_managed_project(request.user, pk)
    if request.method == "POST":
        with refusals_shown(request):
            file = cleaned(MemoryForm(request.POST, request.FILES))["file"]
            memory_files.upload(request.user, project, file)
        return redirect("memory", pk)
    uploads = list(memory_files.of(project.scope))
    return project_page(
        request,
        project,
        "memory",
        form=MemoryForm(),
        size=memory.entries(project.scope).count(),
        uploads=uploads,
        busy=any(upload.pending for upload in uploads),
    )


@require_GET
def download(request: Request, pk: int) -> FileResponse:
    project = permissions.get_project(request.user, pk)
    parts = memory_files.as_tmx(request.user, project)
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    file.writelines(part.encode() for part in parts)
    return attachment(f"{project.client} {project.scope.pair.code}", "tmx", file)


@require_POST
def remove(request: Request, pk: int, upload: int) -> HttpResponse:
    project = permissions.get_project(request.user, pk)
    found = get_object_or_404(memory_files.of(project.scope), pk=upload)
    with refusals_shown(request):
        memory_files.remove(request.user, project, found)
        messages.success(request, f"{found} and its entries were removed.")
    return redirect("memory", pk)
