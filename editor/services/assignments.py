"""Who is to translate or review what, and by when."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from editor import permissions
from editor.errors import RefusedError
from editor.models import Assignment, Document, Membership, Project, Standing, Task, User
from editor.services import projects
from editor.states import FINISHED, State

_FINISHED_BY = {Task.TRANSLATE: FINISHED, Task.REVIEW: (State.REVIEWED, State.AUTO_APPROVED)}


class Work(NamedTuple):
    assignment: Assignment
    words: int
    left: int

    @property
    def percent(self) -> int:
        return 100 * (self.words - self.left) // self.words if self.words else 100

    @property
    def overdue(self) -> bool:
        due = self.assignment.due
        return bool(self.left and due and due < timezone.localdate())


@transaction.atomic
def assign(
    user: User,
    document: Document,
    member: Membership,
    task: str,
    first: int | None = None,
    last: int | None = None,
    due: date | None = None,
) -> Assignment:
    """With no range, the whole document. Nobody else can have the same task on those segments."""
    permissions.require_manager(user, document.project)
    projects.hold(document.project)
    size = document.segments.count()
    first, last = first or 1, last or size
    if not first <= last <= size:
        raise RefusedError(f"Give a range within segments 1 to {size:,}, the lower number first.")
    if task == Task.REVIEW and not permissions.reviews(member.user, document.project):
        raise RefusedError(f"{member.user} is a translator here. Invite them as a reviewer first.")
    if taken := document.assignments.filter(task=task, first__lte=last, last__gte=first).first():
        raise RefusedError(f"{taken.member.user} already has {taken} to {task}. Remove that first.")
    return document.assignments.create(member=member, task=task, first=first, last=last, due=due)


def remove(user: User, assignment: Assignment) -> None:
    permissions.require_manager(user, assignment.document.project)
    permissions.require_open(assignment.document.project)
    assignment.delete()


def in_project(project: Project) -> list[Work]:
    return _progress(Assignment.objects.filter(document__project=project))


def of(user: User) -> list[Work]:
    """A person's work in open projects: the soonest due first, and what is finished last."""
    own = Assignment.objects.filter(member__user=user, member__project__standing=Standing.OPEN)
    return sorted(_progress(own), key=lambda work: not work.left)


def in_document(user: User, document: Document, chosen: list[int]) -> list[Assignment]:
    """A person's assignments here, or those of them whose link they followed."""
    own = document.assignments.filter(member__user=user).order_by("first")
    return list(own.filter(pk__in=chosen) or own)


def _progress(assignments: QuerySet[Assignment]) -> list[Work]:
    found = []
    for each in assignments.select_related("document__project", "member__user"):
        segments = each.document.segments.filter(position__range=(each.first - 1, each.last - 1))
        words = segments.filter(locked=False).aggregate(
            total=Sum("words", default=0),
            left=Sum("words", filter=~Q(state__in=_FINISHED_BY[Task(each.task)]), default=0),
        )
        found.append(Work(each, words["total"], words["left"]))
    return found
