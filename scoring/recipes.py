"""Recipes: which signals feed which learners. Plain data, so that listing them loads no library."""

from dataclasses import dataclass

FEWEST_ROWS = 20
# With fewer of its own post-edits than this, a model ranks segments but its level may be far off.
CALIBRATED_FROM = 100
# The scores follow a client's edits by themselves from this many on, and look back this far.
ADAPTED_FROM, ADAPTED_WINDOW = 30, 3000
# Left out without remark where nobody has supplied a corpus.
CORPUS_SIGNALS = ("source-corpus", "target-corpus", "corpus-lexicon")


@dataclass(frozen=True)
class Recipe:
    """If its first signal is `base` or `prior`, it learns only a correction to that signal."""

    name: str
    description: str
    signals: tuple[str, ...]
    word_learner: str
    learners: tuple[str, ...]  # for the segment: each is tried, and the best is kept

    @property
    def needs_base(self) -> bool:
        return "base" in self.signals


_ALL = (
    Recipe(
        "default",
        "The base model, corrected by your post-edits",
        ("base", "edits", "likeness", "surface", *CORPUS_SIGNALS),
        word_learner="anchored",
        learners=("ridge",),
    ),
    Recipe(
        "classic",
        "Counts, n-gram models and a lexicon, without the base model",
        ("surface", "ngrams", "lexicon", *CORPUS_SIGNALS),
        word_learner="boosting",
        learners=("blend",),
    ),
)
RECIPES = {recipe.name: recipe for recipe in _ALL}
