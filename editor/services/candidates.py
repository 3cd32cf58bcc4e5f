"""Asking for a model version: by hand, after so many labels, or from another installation."""

from contextlib import suppress

from django.core.files import File
from django.db import transaction
from django.db.models import Max

from editor import permissions
from editor.errors import RefusedError
from editor.models import Label, ModelVersion, Status, TrainingPlan, User
from editor.models.job import PENDING
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import jobs, labels, plans, uploads, versions

FEWEST_LABELS = 50
_AUTOMATIC_KEPT = 3


def retrain(user: User, scope: Scope) -> ModelVersion:
    """Start a run by the client's plan."""
    permissions.require_admin(user)
    return _start(plans.of(scope), automatic=False)


def retrain_when_due() -> None:
    for plan in TrainingPlan.objects.filter(every__isnull=False):
        if not labels.arriving(plan.scope) and new_labels(plan.scope) >= (plan.every or 0):
            with suppress(RefusedError):
                _start(plan, automatic=True)


def new_labels(scope: Scope) -> int:
    """Since the last run was started, however that ended."""
    last = versions.of(scope).aggregate(last=Max("newest_label", default=0))["last"]
    return labels.included(scope).filter(pk__gt=last).count()


@transaction.atomic
def upload(user: User, scope: Scope, file: File[bytes]) -> ModelVersion:
    permissions.require_admin(user)
    uploads.check_size(file)
    version = _numbered(scope, uploaded_as=file.name)
    version.folder.save("", file)
    return version


def cancel(user: User, version: ModelVersion) -> None:
    permissions.require_admin(user)
    if not jobs.cancel(ModelVersion.objects.filter(pk=version.pk)):
        raise RefusedError(f"{version} has ended already.")


@transaction.atomic
def discard(user: User, version: ModelVersion) -> None:
    """Free its files. Its report stays."""
    permissions.require_admin(user)
    versions.hold(version.scope)
    if version.pending or versions.live(version.scope) == version:
        raise RefusedError(f"{version} is in use, so it cannot be discarded.")
    versions.remove_files(version)


@transaction.atomic
def settle(pk: int) -> None:
    """After a run: promote it if the plan and its figures allow, and clear what nobody wants."""
    if not (version := ModelVersion.objects.filter(pk=pk).first()) or version.pending:
        return
    scope = version.scope
    versions.hold(scope)
    won = version.usable and not (version.objection or version.uploaded_as or version.promoted_at)
    if won and plans.of(scope).auto_promote and versions.live(scope) == version.rival:
        versions.make_live(scope, version)
    stored = versions.of(scope).exclude(folder="")
    passed_over = stored.filter(automatic=True, promoted_at=None, status=Status.DONE)
    unfinished = stored.filter(status__in=(Status.CANCELLED, Status.FAILED))
    for unwanted in (*passed_over[_AUTOMATIC_KEPT:], *unfinished):
        versions.remove_files(unwanted)


@transaction.atomic
def _start(plan: TrainingPlan, automatic: bool) -> ModelVersion:
    pooled = list(plan.pooled.all()) if plan.pk else []
    known = labels.included(plan.scope, pooled).values("key").distinct().count()
    if known < FEWEST_LABELS:
        raise RefusedError(
            f"Retraining needs {FEWEST_LABELS} different labels, and there are {known}."
        )
    newest = Label.objects.aggregate(newest=Max("pk"))["newest"]
    version = _numbered(plan.scope, options=plan.options, automatic=automatic, newest_label=newest)
    version.pooled.set(pooled)
    return version


def _numbered(scope: Scope, **fields: object) -> ModelVersion:
    versions.hold(scope)
    if versions.of(scope).filter(status__in=PENDING).exists():
        raise RefusedError("A version is being made already. Wait for it to finish, or cancel it.")
    number = versions.of(scope).aggregate(last=Max("number", default=0))["last"] + 1
    version = ModelVersion.objects.create(**scope.fields, number=number, **fields)
    enqueue(version.task, version.pk)
    return version
