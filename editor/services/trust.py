"""How far a client's scores can be trusted, and why they may be missing."""

from dataclasses import dataclass
from functools import cached_property

from editor.models import BaseSetup, ModelVersion, Status
from editor.scope import Scope
from editor.services import labels, versions
from scoring.recipes import CALIBRATED_FROM, RECIPES


@dataclass(frozen=True)
class Trust:
    version: ModelVersion | None
    scope: Scope
    setup: BaseSetup | None  # the base model's set-up, while scores have to wait for it

    # A fifth of the labels is held out from training, and by chance it can be more.
    labels_wanted = CALIBRATED_FROM * 3 // 2

    @cached_property
    def labels(self) -> int:
        return labels.count(self.scope)

    @property
    def calibrated(self) -> bool:
        return bool(self.version and self.version.calibrated)

    @property
    def enough_to_calibrate(self) -> bool:
        return self.labels >= self.labels_wanted


def unfinished_setup() -> BaseSetup | None:
    setup = BaseSetup.objects.order_by("pk").last() or BaseSetup()
    return None if setup.status == Status.DONE else setup


def trust(scope: Scope) -> Trust:
    version = versions.live(scope)
    needs_base = not version or RECIPES[version.recipe].needs_base
    return Trust(version, scope, unfinished_setup() if needs_base else None)
