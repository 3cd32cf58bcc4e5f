"""Recipes: which signals feed which learners. Plain data, so that listing them loads no library."""

from dataclasses import dataclass

FEWEST_ROWS = 20
# With fewer of its own post-edits than this, a model ranks segments but its level may be far off.
CALIBRATED_FROM = 100


@dataclass(frozen=True)
class Recipe:
    description: str
    signals: tuple[str, ...]
    segment_learner: str
    word_learner: str

    @property
    def needs_base(self) -> bool:
        return "base" in self.signals


RECIPES = {
    "default": Recipe(
        "The base model, corrected by your post-edits",
        signals=("base", "surface", "ngrams", "lexicon"),
        segment_learner="anchored",
        word_learner="anchored",
    ),
    "classic": Recipe(
        "Counts, n-gram models and a lexicon, without the base model",
        signals=("surface", "ngrams", "lexicon"),
        segment_learner="blend",
        word_learner="boosting",
    ),
}
