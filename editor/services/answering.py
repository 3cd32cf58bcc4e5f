"""The worker's part of an API call for estimates."""

from typing import Any

from editor.formats.tags import plain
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
    found = list(map(_described, rows, model.estimate(rows)))
    EstimateRequest.objects.filter(pk=request.pk).update(answer=found)


def _described(row: Row, estimate: Estimate) -> dict[str, Any]:
    risks = zip(row.draft_words.spans, estimate.words.round(3).tolist(), strict=True)
    return {
        "confidence": confidence_of(estimate.hter),
        **{name: round(getattr(estimate, name), 4) for name in ("hter", "low", "high")},
        "words": [
            {"text": row.draft[start:end], "start": start, "end": end, "risk": risk}
            for (start, end), risk in risks
        ],
    }
