"""A manager's ways to set the lanes, and keeping a promise true to the live scores."""

from django.db import transaction

from editor import permissions
from editor.errors import RefusedError
from editor.models import Project, Promise, Status, User
from editor.services import clock, evidence, lanes, projects, trust, versions
from editor.services.evidence import Evidence
from scoring import promises

ONE_IN = (2, 3, 4, 5, 10, 20, 50, 100)
LIGHT_EDITS = (5, 10, 20, 30)
USUAL_ONE_IN, USUAL_LIGHT_EDIT = 10, 10
_UNTIL_PREVIEWED = ", until it is previewed again"


@transaction.atomic
def set_directly(
    user: User, project: Project, edit_from: int, ready_from: int, way: str = "confidence"
) -> int:
    """Set the lanes, and return how many segments moved. `way` is for the log."""
    permissions.require_manager(user, project)
    projects.hold(project)
    promise = Promise.objects.filter(project=project).first()
    if promise or ready_from != project.ready_from:
        projects.switch_approval(user, project, False, _UNTIL_PREVIEWED)
    if promise:
        promise.delete()
        project.log.create(author=user, text=f"The promise has ended: {promise}.")
    moved = lanes.move(project, edit_from, ready_from)
    text = f"Lanes set by {way}: ready from {ready_from}, edit from {edit_from}."
    project.log.create(author=user, text=text)
    return moved


@transaction.atomic
def set_by_promise(
    user: User, project: Project, edit_from: int, one_in: int, light_edit: int
) -> int:
    permissions.require_manager(user, project)
    projects.hold(project)
    scores = versions.scores(project.scope)
    standing = Promise.objects.filter(project=project, one_in=one_in, light_edit=light_edit)
    if standing.filter(scores=str(scores), broken=False, threshold=project.ready_from).exists():
        # Deriving it anew would wipe out what the audits have shown so far.
        return lanes.move(project, min(edit_from, project.ready_from), project.ready_from)
    if evidence.unsettled(project.scope, scores):
        raise RefusedError("The labels are still being scored. Save the promise when that is done.")
    threshold, verdict = derive(evidence.of(project, scores), one_in, light_edit)
    if threshold is None:
        raise RefusedError(verdict)
    promise = Promise(project=project, one_in=one_in, light_edit=light_edit)
    promise.scores, promise.threshold = str(scores), threshold
    projects.switch_approval(user, project, False, _UNTIL_PREVIEWED)
    moved = set_directly(
        user, project, min(edit_from, threshold), threshold, f"promise ({promise})"
    )
    promise.save()
    return moved


def derive(found: Evidence, one_in: int, light_edit: int) -> tuple[int | None, str]:
    """The threshold that keeps a promise, if there is one, and what to tell the manager."""
    counted = found.tally(light_edit)
    threshold, more = promises.derive(counted, 1 / one_in)
    if threshold is not None:
        labels, misses = (column[threshold] for column in counted)
        return threshold, (
            f"A confidence of {threshold} or more keeps this promise, with 90% certainty: "
            f"{misses:,} of the {labels:,} blind labels that high needed more than a light edit."
        )
    if more:
        return None, (
            f"There are too few blind labels to promise this: {len(found):,} so far, and about "
            f"{more:,} more are needed. Audits and uploaded past post-edits both count."
        )
    return None, (
        f"Nothing can be approved at that rate. Of {len(found):,} blind labels, even the "
        "best-scored needed more than a light edit too often."
    )


@transaction.atomic
def keep_promise_current(project: Project) -> None:
    """Derive the promise again if the scores have changed, once the labels have the new ones."""
    projects.hold(project)
    scores = versions.scores(project.scope)
    promise = Promise.objects.filter(project=project).exclude(scores=str(scores)).first()
    if not promise or evidence.unsettled(project.scope, scores):
        return
    found = evidence.of(project, scores)
    promise.threshold, verdict = derive(found, promise.one_in, promise.light_edit)
    promise.scores = str(scores)
    promise.save()
    if promise.threshold is not None:
        lanes.move(project, min(project.edit_from, promise.threshold), promise.threshold)
    project.log.create(text=f"The scores changed, so the promise was derived again. {verdict}")


@transaction.atomic
def hide_drafts(user: User, project: Project, hidden: bool) -> None:
    permissions.require_manager(user, project)
    projects.hold(project)
    if hidden and not trust.trust(project.scope).calibrated:
        raise RefusedError("Drafts can be hidden only once the scores are calibrated.")
    for document in project.documents.filter(status=Status.DONE):
        document.segments.filter(lanes.HIDEABLE).update(clock=clock.tick(document))
    project.hide_drafts = hidden
    project.save(update_fields=["hide_drafts"])
    text = f"Drafts in the retranslate lane are {'hidden' if hidden else 'shown'}."
    project.log.create(author=user, text=text)
