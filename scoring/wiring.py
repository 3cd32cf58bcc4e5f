"""Which of the signals' columns each learner reads."""

import fnmatch
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from scoring.layout import Layout
from scoring.recipes import Recipe
from scoring.signals.protocol import Columns, Signal
from scoring.values import Floats

_RISKS = ("risks.words", "risks.gaps")


@dataclass(frozen=True)
class Wiring:
    """Names, each as "signal.column"."""

    segments: Sequence[str]
    words: Sequence[str]
    gaps: Sequence[str]
    context: bool

    @classmethod
    def of(cls, recipe: Recipe, signals: Mapping[str, Signal]) -> Self:
        segments, words, gaps = _names(signals)
        return cls(
            _matching([*segments, *_RISKS], recipe.columns),
            _matching(words, recipe.word_columns),
            gaps,
            recipe.context,
        )

    @property
    def corrects(self) -> bool:
        """Whether the first column at each level is another model's answer."""
        return self.words[0] in ("base.logit", "prior.logit")

    def join(
        self, signals: Mapping[str, Signal], measured: Mapping[str, Columns], layout: Layout
    ) -> Columns:
        """All but the summary of the risks, which `for_segments` adds."""
        levels = []
        for at, (names, wanted) in enumerate(
            zip(_names(signals), (self.segments, self.words, self.gaps), strict=True)
        ):
            kind = np.float32 if at else float
            joined = np.hstack([measured[name][at] for name in signals], dtype=kind)
            kept = np.isin(names, wanted)
            levels.append(joined if kept.all() else joined[:, kept])
        segments, words, gaps = levels
        if self.context:
            words = np.hstack([words, segments[layout.words]], dtype=np.float32)
            gaps = np.hstack([gaps, segments[layout.gaps]], dtype=np.float32)
        return Columns(segments, words, gaps)

    def for_segments(
        self, columns: Columns, words: Floats, gaps: Floats, layout: Layout
    ) -> tuple[Floats, Floats]:
        """Where the segment's learner starts from, and its columns.

        The many word labels inform the segment through the mean risks. A correction starts from
        the other model's HTER, moved by as much as its word risks have been.
        """
        start = np.zeros(len(layout.segments))
        if self.corrects:
            words, gaps = words - expit(columns.words[:, 0]), gaps - expit(columns.gaps[:, 0])
            start = columns.segments[:, 0] + layout.mean(words)
        summary = zip(_RISKS, (layout.mean(words), layout.gap_mean(gaps)), strict=True)
        added = [values for name, values in summary if name in self.segments[-len(_RISKS) :]]
        return start, np.column_stack([columns.segments, *added])


def _names(signals: Mapping[str, Signal]) -> list[list[str]]:
    return [
        [
            f"{name}.{column}"
            for name, signal in signals.items()
            for column in getattr(signal, level)
        ]
        for level in ("segment_names", "word_names", "gap_names")
    ]


def _matching(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    return list(filter(re.compile("|".join(map(fnmatch.translate, patterns))).match, names))
