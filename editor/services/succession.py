"""A new version of a document keeps the work done on the segments that have not changed.

The earlier version stays, to be read and exported, with its history and its labels.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, When
from django.db.models.functions import Least

from editor import bulk
from editor.formats import Entry
from editor.models import Basis, Comment, Document, Draft, Origin, Revision, Segment, Status
from editor.services import clock, revisions
from editor.states import NOT_STARTED

_KEPT = ("dismissed", "returned", "comment_count")


class Earlier:
    """The version that a document replaces, if any. From now on nobody can change it.

    `file_locks` are the positions that its file had locked. Of those, the new file decides.
    """

    def __init__(self, document: Document, file_locks: Collection[int]) -> None:
        self._new, self._old, self._file_locks = document, document.replaces, file_locks
        self._by_key: dict[str, deque[int]] = defaultdict(deque)
        self._kept = self._worked = 0
        if not self._old:
            return
        with transaction.atomic():
            clock.tick(self._old)  # which waits for any save that is under way
            Document.objects.filter(pk=self._old.pk).update(status=Status.REPLACED)
        for key, pk in self._old.segments.order_by("position").values_list("key", "pk"):
            self._by_key[key].append(pk)
        self._worked = self._old.segments.filter(_worked_on()).count()

    def carry(self, pairs: Sequence[tuple[Entry, Segment]]) -> tuple[list[Revision], list[Comment]]:
        """Change the new, unsaved segments. A source that repeats is matched in order."""
        matched = {
            self._by_key[s.key].popleft(): (e, s) for e, s in pairs if self._by_key.get(s.key)
        }
        if not matched:
            return [], []
        drafts = dict(
            Draft.objects.chosen().filter(segment__in=matched).values_list("segment", "text")
        )
        carried = []
        for old in Segment.objects.filter(pk__in=matched).annotate(worked=_worked_on()):
            entry, new = matched[old.pk]
            same_draft = drafts.get(old.pk) == entry.draft
            if old.worked and not new.locked and revisions.fits(new, old.target):
                # Text that grew from another draft says nothing of this one.
                basis = old.basis if same_draft or old.basis != Basis.DRAFT else Basis.MEMORY
                carried.append(
                    revisions.unattended(new, old.target, old.state, Origin.CARRIED, basis)
                )
            new.locked |= old.locked and old.position not in self._file_locks
            new.serious_error = old.serious_error and same_draft
            for name in _KEPT:
                setattr(new, name, getattr(old, name))
        self._kept += len(carried)
        comments = list(Comment.objects.filter(segment__in=matched))
        for comment in comments:
            comment.segment, comment.pk = matched[comment.segment_id][1], None
        return carried, comments

    def finish(self) -> str:
        """Hand the assignments on, and say what was kept."""
        if not self._old:
            return ""
        _hand_on(self._old, self._new)
        kept = (
            f"It keeps the work on {self._kept:,} of the {self._worked:,} segments edited before."
        )
        return kept if self._worked else "Nobody had edited the version before it."


def store_comments(comments: Sequence[Comment]) -> None:
    """With the times at which they were written."""
    times = [comment.created_at for comment in comments]
    for comment, time in zip(Comment.objects.bulk_create(comments), times, strict=True):
        comment.created_at = time
    bulk.update(comments, "created_at")


def undo(document: Document) -> None:
    if document.replaces:
        Document.objects.filter(pk=document.replaces.pk).update(status=Status.DONE)
        _hand_on(document, document.replaces)


@transaction.atomic
def _hand_on(giver: Document, taker: Document) -> None:
    """An assignment that ran to the end still does."""
    assigned, size = giver.assignments, taker.segments.count()
    last = Case(
        When(last=giver.segments.count(), then=size),
        default=Least(F("last"), size),
        output_field=IntegerField(),
    )
    assigned.filter(first__lte=size).update(document=taker, last=last)
    assigned.all().delete()


def _worked_on() -> Q:
    by_people = Q(author__isnull=False) | Q(origin=Origin.CARRIED)
    return Q(Exists(Revision.objects.filter(by_people, segment=OuterRef("pk")))) & ~Q(
        state__in=NOT_STARTED
    )
