"""What people say about a segment: comments, and that its draft has a serious error."""

from editor.errors import RefusedError
from editor.models import Document, Label, User
from editor.queue import enqueue
from editor.services import approvals, clock


def comment(user: User, document: Document, position: int, text: str) -> None:
    with clock.changing(document):
        segment = document.segments.get(position=position)
        segment.comments.create(author=user, text=text)
        segment.comment_count += 1
        clock.store(document, [segment], "comment_count")


def flag_serious_error(document: Document, position: int, serious: bool) -> None:
    with clock.changing(document):
        segment = document.segments.get(position=position)
        if not segment.drafts.exists():
            raise RefusedError("This segment has no machine translation to find fault with.")
        segment.serious_error = serious
        clock.store(document, [segment], "serious_error")
        Label.objects.filter(segment=segment).update(serious_error=serious)
    approvals.withdraw_failing(document.pk)
    others = document.project.documents.exclude(pk=document.pk)
    for other in others.filter(segments__key=segment.key).distinct():
        enqueue("withdraw_failing", other.pk)
