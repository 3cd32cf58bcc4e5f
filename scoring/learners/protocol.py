"""What the tables of learners and selectors hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Learner = Any  # scikit-learn publishes no types


class Task(NamedTuple):
    """What a factory may want to know of the job."""

    seed: int
    rows: int
    names: Sequence[str]  # of the columns, each as "signal.column"


@dataclass(frozen=True)
class Method:
    """Makes a scikit-learn estimator. The search tries each of the settings in `grid` on it."""

    make: Callable[[Task], Learner]
    grid: Mapping[str, Sequence[Any]] = field(default_factory=dict)
