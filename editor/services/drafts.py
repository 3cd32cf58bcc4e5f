"""A segment's several drafts."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from editor.models import Basis, Draft, Estimate, Segment
from editor.services import lanes
from scoring.values import confidence_of


class Alternative(NamedTuple):
    draft: Draft
    confidence: int | None


def load(segments: Iterable[Segment]) -> None:
    """Give them their `loaded_drafts`, in one query, unless they have them."""
    if wanting := [each for each in segments if not hasattr(each, "loaded_drafts")]:
        found = defaultdict(list)
        stored = Draft.objects.filter(segment__in=[each.pk for each in wanting])
        for draft in sorted(stored, key=attrgetter("number")):
            found[draft.segment_id].append(draft)
        for segment in wanting:
            segment.loaded_drafts = found[segment.pk]


def alternatives(segment: Segment) -> list[Alternative]:
    """All of them if there is a choice, the best first. An audit has none, nor a hidden draft."""
    hidden = Segment.objects.filter(lanes.draft_hidden(segment.document.project), pk=segment.pk)
    newest = Estimate.objects.filter(draft=OuterRef("pk")).order_by("-pk").values("hter")[:1]
    found = list(segment.drafts.annotate(hter=Subquery(newest)).order_by("number"))
    if len(found) < 2 or segment.audit or segment.basis == Basis.SCRATCH or hidden.exists():
        return []
    listed = (Alternative(d, None if d.hter is None else confidence_of(d.hter)) for d in found)
    return sorted(listed, key=lambda each: -(each.confidence or 0))
