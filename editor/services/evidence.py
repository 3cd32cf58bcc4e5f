"""What a client's blind labels say about the live scores. Promises and miss rates rest on this."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.db.models import Min, Q, QuerySet
from numpy.typing import NDArray

from editor.models import Label, Project, Segment
from editor.scope import Scope
from editor.services.versions import Scores
from scoring import promises
from scoring.promises import THRESHOLDS, Counts, Tally
from scoring.values import Floats

MOST_LABELS = 5000
_GROUPS = 2**56
_COLUMNS = ("confidence", "hter", "serious_error", "failed_check", "words", "edits", "ngrams")


@dataclass(frozen=True)
class Evidence:
    """One value for each label, and one label for each source."""

    confidence: Counts
    hter: Floats
    serious_error: NDArray[np.bool_]
    failed_check: NDArray[np.bool_]
    words: Floats
    edits: Floats
    ngrams: Floats
    counts_from: Counts

    def __len__(self) -> int:
        return len(self.hter)

    def missed(self, light_edit: int) -> NDArray[np.bool_]:
        return (self.hter > light_edit / 100) | self.serious_error

    def tally(self, light_edit: int) -> Tally:
        """Of the labels that each threshold would have approved."""
        confidence = np.where(self.failed_check, -1, self.confidence)
        return promises.tally(confidence, self.missed(light_edit), self.counts_from)

    def even(self) -> "Evidence":
        """A sample of all lanes alike, without the extra audits of the ready lane."""
        return Evidence(*(column[self.counts_from == 0] for column in vars(self).values()))


def _newest(scope: Scope) -> QuerySet[Label]:
    blind = Label.objects.filter(**scope.fields, blind=True, hter__isnull=False)
    blind = blind.exclude(Q(excluded=True) & ~Q(segment__audit=True))  # nobody picks among audits
    return Label.objects.filter(pk__in=blind.order_by("-pk").values("pk")[:MOST_LABELS])


def waiting(scope: Scope, scores: Scores) -> QuerySet[Label]:
    """The labels that these scores have not been tried on yet."""
    return _newest(scope).exclude(scores=str(scores))


def unsettled(scope: Scope, scores: Scores) -> int:
    """How many labels a worker still has to measure or score."""
    unmeasured = Label.objects.filter(**scope.fields, blind=True, hter=None)
    return unmeasured.count() + waiting(scope, scores).count()


def of(project: Project, scores: Scores) -> Evidence:
    scored = _newest(project.scope).filter(scores=str(scores), confidence__isnull=False)
    if project.evidence_from:
        scored = scored.filter(created_at__gte=project.evidence_from)
    scored = scored.order_by("pk")
    by_group = {group: columns for group, *columns in scored.values_list("group", *_COLUMNS, "pk")}
    starts = counts_from(scored, scores)
    rows = [(*columns, starts.get(pk, 0)) for *columns, pk in by_group.values()]
    types = (int, float, bool, bool, float, float, float, int)
    return Evidence(*(np.array([row[n] for row in rows], kind) for n, kind in enumerate(types)))


def counts_from(labels: QuerySet[Label], scores: Scores) -> dict[int, int]:
    """By id, for the labels of documents whose segments had different chances of an audit."""
    audited = labels.filter(segment__document__topped_up=True, segment__audit=True)
    found = list(audited.values_list("pk", "segment__document", "segment__audit_chance", "group"))
    floors = _floors({document for _, document, _, _ in found}, scores)
    # A source's group is a hash, so it is a fair lot that falls the same way each time.
    return {
        pk: promises.counts_from(chance or 1, floors[document], (group or 0) / _GROUPS)
        for pk, document, chance, group in found
    }


def _floors(documents: Iterable[int], scores: Scores) -> dict[int, Floats]:
    """For each document and threshold, the least chance of any segment that may lie above it."""
    floors: dict[int, Floats] = defaultdict(lambda: np.ones(THRESHOLDS))
    drawn_from = Segment.objects.filter(document__in=documents, audit_chance__isnull=False)
    known = drawn_from.filter(scores.segments).values_list("document", "confidence")
    for document, confidence, chance in known.annotate(Min("audit_chance")):
        below = floors[document][: (confidence or 0) + 1]
        below[:] = below.clip(max=chance)
    unknown = drawn_from.exclude(scores.segments).values_list("document")
    for document, chance in unknown.annotate(Min("audit_chance")):
        floors[document] = floors[document].clip(max=chance)
    return floors
