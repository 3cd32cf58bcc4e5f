"""How far the work has come."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from django.db.models import Count, Q, QuerySet, Sum

from editor.models import Document, Project, Segment, Status
from editor.states import FINISHED, State


@dataclass(frozen=True)
class Progress:
    """Locked segments are nobody's work, so they are not counted."""

    segments: int = 0
    all_words: int = 0
    done_segments: int = 0
    done_words: int = 0
    approved: int = 0  # of the done segments, automatically
    empty: int = 0
    failing: int = 0  # a hard check
    waiting: int = 0  # for an estimate

    @property
    def percent(self) -> int:
        return 100 * self.done_words // self.all_words if self.all_words else 0


def total(parts: Iterable[Progress]) -> Progress:
    return Progress(*map(sum, zip(*map(astuple, parts), strict=True)))


def by_document(project: Project) -> dict[int, Progress]:
    return _progress(Segment.objects.filter(document__project=project), "document")


def of(document: Document) -> Progress:
    return _progress(document.segments.all(), "document").get(document.pk, Progress())


def by_project(projects: QuerySet[Project]) -> dict[int, Progress]:
    return _progress(Segment.objects.filter(document__project__in=projects), "document__project")


def _progress(segments: QuerySet[Segment], key: str) -> dict[int, Progress]:
    done = Q(state__in=FINISHED)
    counted = segments.filter(document__status=Status.DONE, locked=False).values_list(key)
    rows = counted.annotate(
        Count("pk"),
        Sum("words"),
        done_segments=Count("pk", filter=done),
        done_words=Sum("words", filter=done, default=0),
        approved=Count("pk", filter=Q(state=State.AUTO_APPROVED)),
        empty=Count("pk", filter=Q(target="")),
        failing=Count("pk", filter=Q(failed_check=True) & ~Q(target="")),
        waiting=Count("queue_rank"),
    )
    return {pk: Progress(*numbers) for pk, *numbers in rows}
