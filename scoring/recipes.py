"""Recipes: which signals feed which learners. Plain data, so that listing them loads no library."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from scoring import published

FEWEST_ROWS = 20
# With fewer of its own post-edits than this, a model ranks segments but its level may be far off.
CALIBRATED_FROM = 100
# The scores follow a client's edits by themselves from this many on, and look back this far.
ADAPTED_FROM, ADAPTED_WINDOW = 30, 3000

LEARNERS = {
    "ridge": "shrunk ridge regression",
    "blend": "kernel ridge with boosted trees",
    "linear": "linear regression",
    "single": "the best single feature",
    "stump": "a decision stump",
    "rbf": "an RBF network",
    "mlp": "a multilayer perceptron",
    "svr": "support vector regression",
    "pls": "partial least squares",
    "forest": "a random forest",
    "xgboost": "XGBoost",
}
SELECTORS = {
    "none": "all features",
    "correlation": "individual correlation",
    "pca": "principal components",
    "pls-components": "PLS components",
    "pls-coefficients": "PLS coefficients",
}
SEVERAL_ENGINES = ("agreement", "round-trip", "engine")
_CORPORA = ("source-corpus", "target-corpus", "corpus-lexicon")


@dataclass(frozen=True)
class Recipe:
    """If its first signal is `base` or `prior`, it learns only a correction to that signal.

    Columns are named "signal.column", or by a pattern of that. The signal `risks` holds the
    summary of a segment's word and gap risks.
    """

    name: str
    description: str
    learners: tuple[str, ...]  # for the segment: each is tried after each selector
    selectors: tuple[str, ...] = ("none",)
    columns: tuple[str, ...] = ("*",)
    word_columns: tuple[str, ...] = ("*",)
    uses: tuple[str, ...] = ("surface",)  # signals besides those that the columns name
    optional: tuple[str, ...] = ()  # more, left out without remark if their resource is missing
    word_learner: str = "logistic"
    gap_learner: str = "logistic"
    context: bool = False  # words and gaps see their segment's columns too
    lenient: bool = False  # a word whose stem is kept counts as good
    verdict: bool = False  # an SVM also says whether the draft is worth post-editing

    @property
    def signals(self) -> tuple[str, ...]:
        named = (column.partition(".")[0] for column in (*self.columns, *self.word_columns))
        found = dict.fromkeys((*self.uses, *self.optional, *named))
        return tuple(name for name in found if name not in ("*", "risks"))

    @property
    def needs_base(self) -> bool:
        return "base" in self.uses

    def combined(self, learners: Sequence[str], selectors: Sequence[str]) -> Self:
        """With these in place of its own, where any are given."""
        chosen = tuple(learners) or self.learners, tuple(selectors) or self.selectors
        return replace(self, learners=chosen[0], selectors=chosen[1])


DEFAULT = Recipe(
    "default",
    "The base model, corrected by your post-edits",
    learners=("ridge",),
    uses=("base", "edits", "likeness", "surface"),
    optional=(*SEVERAL_ENGINES, *_CORPORA),
    word_learner="anchored",
    gap_learner="anchored",
)
_CRF = Recipe(
    "crf",
    "Luong et al. 2013: a CRF over 25 word features, with backward selection",
    learners=("linear",),
    columns=("risks.*",),
    word_columns=(*published.LUONG, "surface.position"),
    word_learner="crf",
    lenient=True,
)
_TREES = Recipe(
    "trees",
    "Tree kernels over the parses of source and draft, alone",
    learners=("svr",),
    columns=("source-trees.*", "draft-trees.*"),
    verdict=True,
)
_ALL = (
    DEFAULT,
    Recipe(
        "classic",
        "Counts, n-gram models and a lexicon, without the base model",
        learners=("blend",),
        uses=("surface", "ngrams", "lexicon"),
        optional=_CORPORA,
        word_learner="boosting",
        gap_learner="boosting",
        context=True,
    ),
    Recipe(
        "pls",
        "García Martínez 2012: 156 features, and partial least squares",
        learners=("pls", "svr"),
        selectors=("none", "pls-coefficients"),
        columns=published.GARCIA_MARTINEZ,
    ),
    Recipe(
        "forest",
        "Orfanoudakis 2020: 61 features, PCA, and a search over four learners",
        learners=("svr", "forest", "mlp", "xgboost"),
        selectors=("pca",),
        columns=published.ORFANOUDAKIS,
    ),
    _CRF,
    replace(
        _CRF,
        name="crf-boosted",
        description="Luong et al. 2013: boosting over 23 CRFs",
        word_learner="crf-boosted",
    ),
    replace(
        _TREES,
        name="tree-kernel",
        description="Tree kernels, added to a kernel on explicit features",
        columns=(*published.EXPLICIT, *_TREES.columns),
    ),
    _TREES,
    Recipe(
        "reliability",
        "Sumita et al.: likeness to known translations, and word alignment",
        learners=("linear",),
        columns=("reliability.*",),
    ),
    Recipe(
        "length", "A baseline: the source's length", ("linear",), columns=("counts.tokens_source",)
    ),
    Recipe(
        "language-model",
        "A baseline: the draft's trigram probability",
        learners=("linear",),
        columns=("draft-perplexity.perplexity_3",),
    ),
)
RECIPES = {recipe.name: recipe for recipe in _ALL}
