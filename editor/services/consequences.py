"""What each threshold would lead to. static/src/pages/consequences.ts describes the same shapes.

The page gets all thresholds at once, so that its pictures can follow the slider with no request.
"""

from collections.abc import Sequence
from typing import Any

from editor.models import Lane, Project, Promise, Segment
from editor.services import approvals, audits, evidence, lanes, pace, thresholds, versions, workload
from editor.services.evidence import Evidence
from editor.services.workload import Kind, Pile
from scoring import delivery, promises
from scoring.pace import Pace
from scoring.promises import THRESHOLDS

FEWEST_TO_PLOT = 20
_EXAMPLES = 3


def of(project: Project) -> dict[str, Any]:
    scores = versions.scores(project.scope)
    found, known = evidence.of(project, scores), pace.of(project.scope)
    piles = [pile for pile in workload.piles(project) if pile.kind != Kind.APPROVED]
    rates, currency = workload.rates(project)

    def amount(pile: Pile) -> dict[str, Any]:
        in_lanes = pile.movable and pile.kind != Kind.REPETITION
        return {
            "confidence": pile.confidence if pile.movable else None,
            "failedCheck": pile.failed_check,
            "segments": pile.segments,
            "words": pile.words,
            "seconds": pile.seconds(known),
            "cost": {at: float(rates[at if in_lanes else pile.kind] * pile.words) for at in Lane},
        }

    unsettled = evidence.unsettled(project.scope, scores)
    left = [_left(project, piles, known, at) for at in range(THRESHOLDS)]
    return {
        "piles": list(map(amount, piles)),
        "currency": currency,
        "left": left,
        "unsettled": unsettled,
        "labels": len(found),
        "curves": _curves(found.even()),
        "outcomes": {light: _outcomes(found, light, left) for light in thresholds.LIGHT_EDITS},
        "promises": _promises(project, found, unsettled),
    }


def _left(project: Project, piles: Sequence[Pile], known: Pace, at: int) -> dict[str, float]:
    """The work that remains if the ready lane is approved from `at`, its extra audits included."""
    ready = [p for p in piles if p.movable and not p.failed_check and (p.confidence or 0) >= at]
    size, drawn = sum(pile.segments for pile in ready), project.audit_percent / 100
    chance = audits.enough_chance(project, size)
    spared = (1 - chance) / (1 - drawn) if drawn < 1 else 1
    shares = [(1 if pile.shown else spared, pile) for pile in ready]
    return {
        "approved": sum(share * pile.segments for share, pile in shares),
        "words": sum(p.words for p in piles) - sum(share * p.words for share, p in shares),
        "seconds": sum(p.seconds(known) for p in piles)
        - sum(share * p.seconds(known) for share, p in shares),
    }


def _promises(project: Project, found: Evidence, unsettled: int) -> dict[str, Any]:
    """For each light edit and rate: the threshold, if there is one, and what to say."""
    waiting = None, f"Scoring {unsettled:,} more blind labels…"
    verdicts = {
        f"{light} {one_in}": waiting if unsettled else thresholds.derive(found, one_in, light)
        for light in thresholds.LIGHT_EDITS
        for one_in in thresholds.ONE_IN
    }
    promise = Promise.objects.filter(project=project).first()
    if promise and not approvals.obstacle(project):
        said = f"This promise is in force, from a confidence of {promise.threshold}."
        verdicts[f"{promise.light_edit} {promise.one_in}"] = promise.threshold, said
    return verdicts


def _curves(even: Evidence) -> dict[str, Any] | None:
    if len(even) < FEWEST_TO_PLOT:
        return None
    found = delivery.curves(even.words, -even.confidence.astype(float), even.edits, even.ngrams)
    below = [even.words[even.confidence < at].sum() for at in range(THRESHOLDS)]
    return {
        "lines": {order: lines.round(2).tolist() for order, lines in found.items()},
        "shares": [round(words / (even.words.sum() or 1), 3) for words in below],
    }


def _outcomes(
    found: Evidence, light_edit: int, left: list[dict[str, float]]
) -> list[dict[str, Any]]:
    """For each threshold, how approving from there would have gone on the labels."""
    even = found.even()
    bad = int(even.missed(light_edit).sum())
    columns = (column.tolist() for column in (*found.tally(light_edit), *even.tally(light_edit)))
    return [
        {
            "labels": labels,
            "misses": misses,
            "expected": promises.expected_misses(misses, labels, work["approved"]),
            "recall": _share(passed - wrongly, len(even) - bad),
            "falsePositives": _share(wrongly, bad),
            "errors": _share(wrongly + (len(even) - bad) - (passed - wrongly), len(even)),
        }
        for work, labels, misses, passed, wrongly in zip(left, *columns, strict=True)
    ]


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def expected_misses(project: Project, light_edit: int, segments: int) -> list[int] | None:
    found = evidence.of(project, versions.scores(project.scope))
    labels, misses = (int(column[project.ready_from]) for column in found.tally(light_edit))
    return promises.expected_misses(misses, labels, segments)


def either_side(project: Project, ready_from: int) -> tuple[list[Segment], list[Segment]]:
    """The segments just below a threshold, and just at or above it."""
    segments = lanes.movable().filter(document__project=project, audit=False, failed_check=False)
    below = segments.filter(confidence__lt=ready_from).order_by("-confidence", "pk")
    above = segments.filter(confidence__gte=ready_from).order_by("confidence", "pk")
    return list(below[:_EXAMPLES]), list(above[:_EXAMPLES])
