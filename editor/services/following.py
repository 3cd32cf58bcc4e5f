"""The worker's part of learning with no admin: hints, and the live model's adaptation."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import fmean

from django.db import transaction
from django.db.models import F

from editor.models import Adaptation, Label, StoredHint, TrainingPlan
from editor.scope import Scope
from editor.services import base_model, hints, labels, scoring_queue, stored_models, versions
from editor.services.training_rows import LabelRows
from scoring import adaptation, corrections
from scoring.base.shipping import base_id
from scoring.cleaning import clean
from scoring.recipes import ADAPTED_FROM, ADAPTED_WINDOW

# New labels that are waited for: a share of those learnt already, within these bounds. Each
# adaptation has every open segment scored again.
_FEWEST_NEW, _NEW_SHARE, _MOST_NEW = 10, 0.25, 300


def learn_hints() -> None:
    for plan in TrainingPlan.objects.filter(unhinted__gt=0):
        if not labels.arriving(plan.scope):
            with _counting_off(plan, "unhinted"):
                _learn_hints(plan.scope)


def _learn_hints(scope: Scope) -> None:
    newest = labels.included(scope).order_by("-pk")[: corrections.WINDOW]
    edits = dict.fromkeys(list(newest.values_list("source", "draft", "post_edit"))[::-1])
    wanted = set(corrections.learn([texts[1:] for texts in edits]))
    rows = StoredHint.objects.filter(**scope.fields).values_list("pk", "hint")
    stored = {pk: hints.as_hint(hint) for pk, hint in rows}
    if wanted != set(stored.values()):
        with transaction.atomic():
            StoredHint.objects.filter(
                pk__in=[pk for pk in stored if stored[pk] not in wanted]
            ).delete()
            StoredHint.objects.bulk_create(
                StoredHint(**scope.fields, hint=hint) for hint in wanted.difference(stored.values())
            )
            TrainingPlan.objects.filter(**scope.fields).update(hints_clock=F("hints_clock") + 1)


def adapt() -> None:
    for plan in TrainingPlan.objects.filter(unadapted__gt=0):
        if _is_due(plan, scores := versions.scores(plan.scope)):
            with _counting_off(plan, "unadapted"):
                fitted = _fit(plan.scope, scores) if plan.adapt else None
                versions.set_adaptation(plan.scope, scores, fitted)


def _is_due(plan: TrainingPlan, scores: versions.Scores) -> bool:
    if labels.arriving(plan.scope) or (scores.needs_base and not base_model.installed()):
        return False
    if not scores.adaptation:
        return True
    wanted = min(max(_FEWEST_NEW, _NEW_SHARE * scores.adaptation.trained_on), _MOST_NEW)
    return plan.unadapted >= wanted and not scoring_queue.rescoring(plan.scope)


def _fit(scope: Scope, scores: versions.Scores) -> Adaptation | None:
    newest = labels.included(scope).order_by("-pk").values("pk")[:ADAPTED_WINDOW]
    found = LabelRows(Label.objects.filter(pk__in=newest))
    if len(found.rows) < ADAPTED_FROM:
        return None
    live = stored_models.estimator(versions.Scores(scores.version), scope)
    rows = [row for row in found.rows if row.group not in live.seen]
    read = partial(base_model.read, scope.client_id) if live.needs_base else None
    rows = clean(rows, scope.pair.code, read).kept
    if read:
        read(rows)
    if not (outcome := adaptation.adapt(live, rows)):
        return None
    shift = fmean(hter - row.prior.hter for row, hter in outcome.validated.items() if row.prior)
    fitted = Adaptation(**scope.fields, model_version=scores.version, base=base_id(), shift=shift)
    stored_models.store(fitted, outcome)
    return fitted


@contextmanager
def _counting_off(plan: TrainingPlan, counter: str) -> Iterator[None]:
    """Labels that arrive meanwhile stay counted, and a worker that is killed counts none off."""
    try:
        yield
    finally:
        left = F(counter) - getattr(plan, counter)
        TrainingPlan.objects.filter(pk=plan.pk).update(**{counter: left})
