"""A segment's several drafts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from editor.models import Basis, Draft, Estimate, Segment
from editor.services import lanes
from scoring.values import confidence_of


class Alternative(NamedTuple):
    draft: Draft
    confidence: int | None


def of(segment_ids: Iterable[int]) -> dict[int, list[Draft]]:
    """By segment, in the order of their numbers. Segments that have none are left out."""
    found = defaultdict(list)
    for draft in Draft.objects.filter(segment__in=list(segment_ids)).order_by("segment", "number"):
        found[draft.segment_id].append(draft)
    return found


def alternatives(segment: Segment) -> list[Alternative]:
    """All of them if there is a choice, the best first. An audit has none, nor a hidden draft."""
    hidden = Segment.objects.filter(lanes.draft_hidden(segment.document.project), pk=segment.pk)
    newest = Estimate.objects.filter(draft=OuterRef("pk")).order_by("-pk").values("hter")[:1]
    found = list(segment.drafts.annotate(hter=Subquery(newest)).order_by("number"))
    if len(found) < 2 or segment.audit or segment.basis == Basis.SCRATCH or hidden.exists():
        return []
    listed = (Alternative(d, None if d.hter is None else confidence_of(d.hter)) for d in found)
    return sorted(listed, key=lambda each: -(each.confidence or 0))
