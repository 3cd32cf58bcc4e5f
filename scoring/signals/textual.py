"""Signals that learn what good text looks like, from a corpus or from the rows' post-edits."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from scoring.errors import MissingResourceError
from scoring.resources import Resources
from scoring.rows import Row
from scoring.signals.protocol import Signal

Teacher = Literal["post-edits", "corpus", "either"]
_NEEDS = {"post-edits": "post-edits", "corpus": "a corpus", "either": "post-edits or a corpus"}


class TextualSignal(Signal):
    # With "either", a parallel corpus goes first: it is larger, and needs no cross-fitting.
    learns_from: ClassVar[Teacher] = "either"

    @property
    def learns_from_labels(self) -> bool:
        by_choice = self.learns_from == "either" and not self.resources.parallel
        return by_choice or self.learns_from == "post-edits"

    def text(self, rows: Sequence[Row]) -> Resources:
        return Resources.of_post_edits(rows) if self.learns_from_labels else self.resources

    def missing(self) -> MissingResourceError:
        return MissingResourceError(f"It needs {_NEEDS[self.learns_from]}.")
