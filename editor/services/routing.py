"""The worker's round of the projects that have a promise or approve by themselves."""

from contextlib import suppress

from django.db.models import Q

from editor.errors import RefusedError
from editor.models import Project, Standing
from editor.services import approvals, audits, thresholds


def route() -> None:
    """Nothing is approved until the promise fits the live scores and has passed the audits."""
    watched = Q(auto_approve=True) | Q(promise__isnull=False)
    for project in Project.objects.filter(watched, standing=Standing.OPEN):
        with suppress(RefusedError):  # it was archived meanwhile
            thresholds.keep_promise_current(project)
            audits.watch(project)
            for document in approvals.due(project):
                approvals.approve(document)
