"""The worker's part of the evidence: what the live model says of blind labels' drafts."""

from django.db import transaction

from editor import bulk, checks
from editor.models import Label, Project, Standing
from editor.queue import enqueue
from editor.scope import Scope
from editor.services import base_model, evidence, glossary, stored_models, versions
from editor.services.training_rows import row_of
from scoring.estimator import Estimator
from scoring.labels import ngram_counts
from scoring.values import confidence_of

_BATCH = 250
_FILLED = ("scores", "confidence", "failed_check", "group", "ngrams")


def score_batch() -> None:
    """Score one batch, and come back for more. With none left, promises can be looked at."""
    for scope in {project.scope for project in Project.objects.filter(standing=Standing.OPEN)}:
        scores = versions.scores(scope)
        if not (labels := list(evidence.waiting(scope, scores).order_by("-pk")[:_BATCH])):
            continue
        model = stored_models.estimator(scores, scope)
        if base_model.installed() or not model.needs_base:
            _score(scope, scores, model, labels)
            enqueue("score_labels")
    enqueue("route")


def _score(scope: Scope, scores: versions.Scores, model: Estimator, labels: list[Label]) -> None:
    rows = list(map(row_of, labels))
    seen = model.seen
    unseen = [row for row in rows if row.group not in seen]
    if model.needs_base:
        base_model.read(scope.client_id, unseen)
    predicted = dict(zip(unseen, (each.hter for each in model.estimate(unseen)), strict=True))
    fitted = stored_models.cross_validated(scores)
    terms = glossary.of(scope)
    for label, row in zip(labels, rows, strict=True):
        hter = predicted.get(row, fitted.get((row.source, row.draft)))
        findings = checks.run(checks.Subject(row.source, row.draft, terms))
        label.scores, label.group = str(scores), row.group
        label.confidence = None if hter is None else confidence_of(hter)
        label.failed_check = any(finding.hard for finding in findings)
        label.ngrams = label.ngrams or ngram_counts(
            row.draft_words.forms, row.post_edit_words.forms
        )
    with transaction.atomic():
        bulk.update(labels, *_FILLED)
