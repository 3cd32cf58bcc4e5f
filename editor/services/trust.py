"""How far a client's scores can be trusted, and why they may be missing."""

from dataclasses import dataclass
from functools import cached_property

from editor.models import Adaptation, BaseSetup, ModelVersion, Status
from editor.scope import Scope
from editor.services import labels, plans, versions
from scoring.recipes import ADAPTED_FROM, CALIBRATED_FROM


@dataclass(frozen=True)
class Trust:
    version: ModelVersion | None
    adaptation: Adaptation | None
    scope: Scope
    setup: BaseSetup | None  # the base model's set-up, while scores have to wait for it

    adapted_from, calibrated_from = ADAPTED_FROM, CALIBRATED_FROM

    @cached_property
    def labels(self) -> int:
        return labels.count(self.scope)

    @property
    def adapting(self) -> bool:
        return plans.of(self.scope).adapt

    @property
    def learnt_from(self) -> int:
        return sum(each.trained_on for each in (self.version, self.adaptation) if each)

    @property
    def calibrated(self) -> bool:
        return self.learnt_from >= CALIBRATED_FROM


def unfinished_setup() -> BaseSetup | None:
    setup = BaseSetup.objects.order_by("pk").last() or BaseSetup()
    return None if setup.status == Status.DONE else setup


def trust(scope: Scope) -> Trust:
    scores = versions.scores(scope)
    return Trust(*scores, scope, unfinished_setup() if scores.needs_base else None)
