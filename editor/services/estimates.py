"""Scoring segments in the worker, a batch at a time, and offering each one's best draft."""

import logging
from datetime import datetime
from itertools import groupby

from django import db
from django.db import transaction
from django.db.models import Max

from editor import bulk
from editor.formats.tags import plain
from editor.models import Document, Draft, Estimate, Project, Segment
from editor.queue import enqueue
from editor.services import (
    base_model,
    checking,
    clock,
    drafts,
    lanes,
    revisions,
    scoring_queue,
    stored_models,
    unscorable,
    versions,
)
from editor.services.checking import Checker
from scoring.base.shipping import base_id
from scoring.estimator import Estimator
from scoring.rows import Row
from scoring.values import confidence_of

log = logging.getLogger(__name__)
_OUT_OF_THE_QUEUE = {"queue_rank": None, "claimed_until": None, "claims": 0, "set_aside": ""}
Made = dict[int, list[tuple[Draft, Estimate]]]  # by segment, in the order of its drafts


def score_batch() -> None:
    """Score the most wanted segments, and come back for more behind whatever else is queued."""
    batch, claim = scoring_queue.claim(base_model.installed())
    if not batch:
        return
    try:
        batch.sort(key=lambda segment: segment.document_id)
        for document_id, segments in groupby(batch, lambda segment: segment.document_id):
            if project := Project.objects.filter(documents=document_id).first():
                _record(document_id, _estimate(project, list(segments)), claim)
    except Exception:  # the database, the storage or the model failed, so no segment is to blame
        Segment.objects.filter(pk__in=[each.pk for each in batch]).update(claims=0)
        raise
    finally:
        enqueue("score")


def _estimate(project: Project, segments: list[Segment]) -> Made:
    scores = versions.scores(project.scope)
    model = stored_models.estimator(scores, project.scope)
    if model.needs_base:
        base_model.encoder()

    def attempt(some: list[Segment]) -> Made:
        """Halves a failing batch until the segment at fault is found."""
        if some[0].claims >= scoring_queue.GIVEN_UP_AFTER:
            unscorable.set_aside(some[0], "The worker stopped each time that it came to it.")
            return {}
        try:
            return _estimate_with(scores, model, project, some)
        except (db.Error, OSError):
            raise
        except Exception as error:
            if half := len(some) // 2:
                return attempt(some[:half]) | attempt(some[half:])
            log.exception("Segment %d cannot be scored", some[0].pk)
            unscorable.set_aside(some[0], f"Scoring failed with {type(error).__name__}.")
            return {}

    return attempt(segments)


def _estimate_with(
    scores: versions.Scores, model: Estimator, project: Project, segments: list[Segment]
) -> Made:
    base = base_id() if model.needs_base else ""
    drafts.load(segments)
    rows = {
        draft: Row(
            plain(segment.source),
            plain(draft.text),
            engine=draft.engine,
            others=tuple(
                plain(other.text) for other in segment.loaded_drafts if other is not draft
            ),
            back_translation=draft.back_translation,
        )
        for segment in segments
        for draft in segment.loaded_drafts
    }
    if model.needs_base:
        base_model.read(project.client_id, list(rows.values()))
    made: Made = {segment.pk: [] for segment in segments}
    for (draft, row), found in zip(rows.items(), model.estimate(list(rows.values())), strict=True):
        risks = zip(row.draft_words.spans, found.words.round(3).tolist(), strict=True)
        estimate = bulk.unsaved(
            Estimate,
            draft_id=draft.pk,
            model_version_id=scores.version.pk if scores.version else None,
            adaptation_id=scores.adaptation.pk if scores.adaptation else None,
            base=base,
            hter=found.hter,
            low=found.low,
            high=found.high,
            words=[(start, end, risk) for (start, end), risk in risks],
            gaps=found.gaps.round(3).tolist(),
        )
        made[draft.segment_id].append((draft, estimate))
    return made


@transaction.atomic
def _record(document_id: int, made: Made, claim: datetime) -> None:
    """Store estimates for the segments still claimed. One touched meanwhile keeps what it had."""
    if not (document := Document.objects.select_related("project").filter(pk=document_id).first()):
        return
    clock.tick(document)
    claimed = Segment.objects.filter(pk__in=made, claimed_until=claim)
    movable = set(claimed.filter(lanes.MOVABLE).values_list("pk", flat=True))
    segments = [
        each
        for each in claimed.only("estimate", "shown", "chosen")
        if made[each.pk] and (each.pk in movable or not each.estimate_id)
    ]
    unseen = [draft.pk for each in segments if not each.shown for draft, _ in made[each.pk]]
    superseded = Estimate.objects.filter(draft__in=unseen, revision=None)  # nobody acted on them
    unwanted = list(superseded.values_list("pk", flat=True))
    offered = _offer_the_best(document, [pk for pk in movable if len(made[pk]) > 1], made)
    bulk.insert(new := [estimate for each in segments for _, estimate in made[each.pk]])
    of_drafts = Estimate.objects.filter(draft__in=[each.draft_id for each in new])
    ids = dict(of_drafts.values_list("draft").annotate(Max("pk")))
    for segment in segments:
        draft, estimate = made[segment.pk][offered.get(segment.pk, segment.chosen)]
        segment.estimate_id, segment.confidence = ids[draft.pk], confidence_of(estimate.hter)
    clock.store(document, segments, "estimate", "confidence")
    bulk.delete(Estimate, unwanted)
    scored = Segment.objects.filter(pk__in=[segment.pk for segment in segments])
    scored.update(band=lanes.band_under(document.project), **_OUT_OF_THE_QUEUE)
    claimed.update(**_OUT_OF_THE_QUEUE)
    waiting = scoring_queue.waiting().filter(document=document)
    if document.project.auto_approve and not waiting.exists():
        enqueue("route")


def _offer_the_best(document: Document, ids: list[int], made: Made) -> dict[int, int]:
    """The draft expected to need the least editing, of those that pass the hard checks if any do.

    An audit keeps its draft, and so does a segment that someone has seen with all its scores.
    Returns the number of each segment's new draft, where it has one.
    """
    if not (choosing := list(Segment.objects.filter(pk__in=ids, audit=False))):
        return {}
    newest = [made[each.pk][-1][0] for each in choosing if each.shown]
    settled = set(
        Estimate.objects.filter(draft__in=newest).values_list("draft__segment", flat=True)
    )
    checker, offers = Checker.of(document, choosing), []
    for segment in (each for each in choosing if each.pk not in settled):
        ranks = [(checker.fails(segment, d.text), e.hter, d.number) for d, e in made[segment.pk]]
        if (best := min(ranks)[-1]) != segment.chosen:
            offers.append(revisions.offering(segment, made[segment.pk][best][0]))
    bulk.insert(offers)
    clock.store(
        document, changed := [each.segment for each in offers], "revision", "target", "chosen"
    )
    checking.refresh(document, changed)
    return {segment.pk: segment.chosen for segment in changed}
