"""The worker's part of an API call for estimates."""

from typing import Any

from editor.formats.tags import offsets, plain
from editor.models import EstimateRequest
from editor.services import base_model, jobs, stored_models, versions
from scoring.base.calibration import shipped_calibration
from scoring.estimator import Estimator
from scoring.rows import Estimate, Row
from scoring.values import confidence_of


def answer(pk: int) -> None:
    jobs.run(EstimateRequest.objects.filter(pk=pk), _answer)


def _answer(request: EstimateRequest) -> None:
    rows = [
        Row(plain(each["source"]), plain(each["mt"]), engine=each["engine"])
        for each in request.texts
    ]
    model: Estimator
    if project := request.project:
        model = stored_models.estimator(versions.scores(project.scope), project.scope)
    else:
        model = shipped_calibration(request.pair)
    if model.needs_base:
        base_model.encoder().read(rows)  # not stored: nothing is kept of the texts
    sent = [each["mt"] for each in request.texts]
    found = list(map(_described, sent, rows, model.estimate(rows)))
    EstimateRequest.objects.filter(pk=request.pk).update(answer=found)


def _described(mt: str, row: Row, estimate: Estimate) -> dict[str, Any]:
    """A word's place is in `mt` as it was sent, with its tags."""
    at = offsets(mt)
    risks = zip(row.draft_words.spans, estimate.words.round(3).tolist(), strict=True)
    return {
        "confidence": confidence_of(estimate.hter),
        **{name: round(getattr(estimate, name), 4) for name in ("hter", "low", "high")},
        "words": [
            {"text": row.draft[start:end], "start": at[start], "end": at[end - 1] + 1, "risk": risk}
            for (start, end), risk in risks
        ],
    }
