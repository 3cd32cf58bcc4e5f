"""A segment's past, as its panel tells it."""

from typing import NamedTuple

from editor.models import Basis, Revision, Segment
from editor.services import lanes

MOST_SHOWN = 50


class Step(NamedTuple):
    revision: Revision | None  # none for the draft
    text: str
    before: str | None
    basis: str


def steps(segment: Segment) -> list[Step]:
    """The newest revisions, each with the text before it, then the draft unless it is hidden."""
    newest = list(segment.revisions.select_related("author").order_by("-number")[: MOST_SHOWN + 1])
    hidden = lanes.draft_hidden(segment.document.project)
    unseen = (
        segment.basis == Basis.SCRATCH or Segment.objects.filter(hidden, pk=segment.pk).exists()
    )
    draft = (
        None
        if unseen
        else segment.drafts.filter(number=segment.chosen).values_list("text", flat=True).first()
    )
    texts = [*(revision.text for revision in newest), draft]
    found = [
        Step(revision, revision.text, before, revision.basis)
        for revision, before in zip(newest[:MOST_SHOWN], texts[1:], strict=False)
    ]
    return [*found, Step(None, draft, None, Basis.DRAFT)] if draft else found
