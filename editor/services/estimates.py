"""Scoring segments in the worker, a batch at a time."""

from datetime import datetime
from itertools import groupby

from django.db import transaction

from editor.formats.tags import plain
from editor.models import Document, Draft, Estimate, Project, Segment
from editor.queue import enqueue
from editor.services import base_model, clock, lanes, scoring_queue, stored_models, versions
from scoring.base.shipping import base_id
from scoring.rows import Row


def score_batch() -> None:
    """Score the most wanted segments, and come back for more behind whatever else is queued."""
    batch, claim = scoring_queue.claim(base_model.installed())
    if not batch:
        return
    try:
        batch.sort(key=lambda segment: segment.document_id)
        for document_id, segments in groupby(batch, lambda segment: segment.document_id):
            if project := Project.objects.filter(documents=document_id).first():
                _score(project, document_id, list(segments), claim)
    finally:
        enqueue("score")


def _score(project: Project, document_id: int, segments: list[Segment], claim: datetime) -> None:
    sources = {segment.pk: segment.source for segment in segments}
    drafts = list(Draft.objects.filter(segment__in=sources))
    rows = [Row(plain(sources[draft.segment_id]), plain(draft.text)) for draft in drafts]
    scores = versions.scores(project.scope)
    model = stored_models.estimator(scores, project.scope)
    if model.needs_base:
        base_model.read(project.client_id, rows)
    made = {
        draft.segment_id: (
            Estimate(
                draft_id=draft.pk,
                model_version=scores.version,
                adaptation=scores.adaptation,
                base=base_id() if model.needs_base else "",
                hter=found.hter,
                low=found.low,
                high=found.high,
                words=[
                    [*span, risk]
                    for span, risk in zip(
                        row.draft_words.spans, found.words.round(3).tolist(), strict=True
                    )
                ],
                gaps=found.gaps.round(3).tolist(),
            ),
            found.confidence,
        )
        for draft, row, found in zip(drafts, rows, model.estimate(rows), strict=True)
    }
    _record(document_id, made, claim)


@transaction.atomic
def _record(document_id: int, made: dict[int, tuple[Estimate, int]], claim: datetime) -> None:
    """Store estimates for the segments still claimed. One touched meanwhile keeps what it had."""
    if not Document.objects.filter(pk=document_id).exists():
        return
    now = clock.tick(document_id)
    claimed = Segment.objects.filter(pk__in=made, claimed_until=claim)
    open_to_change = (claimed & lanes.movable()) | claimed.filter(estimate=None)
    ids = list(open_to_change.values_list("pk", flat=True))
    unseen = list(open_to_change.filter(shown=False).values_list("estimate", flat=True))
    Estimate.objects.bulk_create(made[pk][0] for pk in ids)
    Segment.objects.bulk_update(
        [Segment(pk=pk, estimate=made[pk][0], confidence=made[pk][1]) for pk in ids],
        ["estimate", "confidence"],
    )
    Estimate.objects.filter(pk__in=unseen, revision=None).delete()  # nobody acted on these
    project = Project.objects.get(documents=document_id)
    Segment.objects.filter(pk__in=ids).update(band=lanes.band_under(project), clock=now)
    claimed.update(queue_rank=None, claimed_until=None)
    if project.auto_approve and not scoring_queue.waiting().filter(document=document_id).exists():
        enqueue("route")
