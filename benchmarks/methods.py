"""The five published methods, each on the public data nearest its paper's, beside `default`."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from benchmarks import harness
from benchmarks.harness import Results
from editor.rows import labelled_rows, translations
from scoring import metrics, splits
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.fitting import fit
from scoring.model import Model
from scoring.recipes import RECIPES
from scoring.resources import Resources
from scoring.rows import Row
from scoring.signals import SIGNALS
from scoring.words import split_words

_RANDOM_TEST_SHARE = 5


class Methods:
    def __init__(self, shared: Path) -> None:
        self.shared, self.encoder = shared, Encoder(install())
        self.corpus = cache(self._corpus)

    def rows(self, name: str, target: str = "hter") -> list[Row]:
        self.encoder.read(
            rows := labelled_rows(harness.entries(self.shared, f"{name}.tsv"), target)
        )
        return rows

    def _corpus(self, pair: str) -> Resources:
        pairs = translations(harness.entries(self.shared, f"parallel/{pair}.tsv"))
        return Resources(pair, [(split_words(s), split_words(t)) for s, t in pairs])

    def fitted(
        self, rows: Sequence[Row], recipe: str, pair: str, target: str = "hter"
    ) -> tuple[Model, Results]:
        resources, began = self.corpus(pair), time.perf_counter()
        model = fit(rows, recipe, resources, target=target)
        return model, {"seconds": time.perf_counter() - began, "method": model.method}

    def wmt12(self, recipes: Sequence[str], target: str) -> Results:
        train, test = (self.rows(f"wmt12-qe/en-es.{split}", target) for split in ("train", "test"))
        figures = {}
        for recipe in recipes:
            model, notes = self.fitted(train, recipe, "en-es", target)
            figures[recipe] = _segment_figures(model, test) | notes
        return figures

    def pls(self) -> Results:
        return {
            "wmt12_hter": self.wmt12(("length", "language-model", "pls", "default"), "hter"),
            "wmt12_scores": self.wmt12(("pls", "default"), "score"),
        }

    def trees(self) -> Results:
        return {"wmt12_worth_editing": self.wmt12(("tree-kernel", "trees", "default"), "score")}

    def forest(self) -> Results:
        """Both splits are of the dev rows alone, so that they differ in nothing else."""
        rows = self.rows("flores-engines/en-el.dev", "reference")
        for row in rows:
            row.others, row.engine = (), ""  # the paper has one draft at a time
        shuffled, size = Random(0).sample(rows, len(rows)), len(rows) // _RANDOM_TEST_SHARE
        by_source = [row for row in rows if row.group % _RANDOM_TEST_SHARE == 0]
        figures = {}
        for split, train, test in (
            ("by source", splits.apart_from(by_source, rows), by_source),
            ("by random row", shuffled[size:], shuffled[:size]),
        ):
            plain = replace(RECIPES["forest"], name="random forest alone", learners=("forest",))
            for recipe in (RECIPES["forest"], plain, RECIPES["default"]):
                began = time.perf_counter()
                model = fit(train, recipe, self.corpus("en-el"), target="reference")
                notes = {"seconds": time.perf_counter() - began, "method": model.method}
                figures[f"{recipe.name}, {split}"] = _segment_figures(model, test) | notes
        return {"flores": figures}

    def crf(self) -> Results:
        """On the paper's labels, in which case, word endings and order do not count."""
        train, test = (
            [replace(row, post_edit=(row.post_edit or "").lower()) for row in rows]
            for rows in (self.rows(f"wce-lig/fr-en.{split}") for split in ("train", "test"))
        )
        bad = metrics.lenient_word_tags(test, "en")
        figures = {"every word bad": metrics.word_figures(np.ones_like(bad), bad)}
        for recipe in ("crf", "crf-boosted", "default"):
            model, notes = self.fitted(train, recipe, "fr-en")
            risks = np.concatenate([each.words for each in model.estimate(test)])
            found = metrics.word_figures(risks > model.word_threshold, bad)
            figures[recipe] = found | {"seconds": notes["seconds"]}
        return {"wce_lig": figures}

    def reliability(self) -> Results:
        """The mean HTER of the drafts that each measure chooses. None learns from these rows."""
        rows, corpus = self.rows("iwslt-ted-pe/en-de.iwslt16"), self.corpus("en-de")
        measures = SIGNALS["reliability"](corpus).fit([]).transform(rows)
        fluency = SIGNALS["target-corpus"](corpus).fit([]).transform(rows)[:, 0]
        costs = {
            "sentence-based": measures[:, 0],
            "alignment-based": -measures[:, 2],
            "target n-grams": -fluency,
        }
        chosen = {
            name: chosen_hter(rows, dict(zip(rows, cost, strict=True)).__getitem__)
            for name, cost in costs.items()
        }
        for engine in sorted({row.engine for row in rows}):
            chosen[engine] = [row.label.hter for row in rows if row.engine == engine]
        return {"iwslt_choice": {name: {"hter": fmean(found)} for name, found in chosen.items()}}


def chosen_hter(rows: Sequence[Row], cost: Callable[[Row], float]) -> list[float]:
    """For each source, the HTER of its cheapest draft. Drafts that tie share the choice."""
    by_source = defaultdict(list)
    for row in rows:
        by_source[row.document, row.source].append(row)
    return [
        fmean(row.label.hter for row in drafts if cost(row) == min(map(cost, drafts)))
        for drafts in by_source.values()
    ]


def _segment_figures(model: Model, rows: Sequence[Row]) -> Results:
    estimates = model.estimate(rows)
    predicted = np.array([each.hter for each in estimates])
    if not model.scale:
        found = metrics.segment_figures(predicted, np.array([row.label.hter for row in rows]))
        return {key: found[key] for key in ("pearson", "mae")}
    scores = np.array([row.score for row in rows])
    found = metrics.segment_figures(np.array(list(map(model.scale.score, predicted))), scores)
    judged = [
        each if each.worth_editing is not None else replace(each, worth_editing=each.hter < 0.5)
        for each in estimates
    ]
    verdicts = metrics.verdict_figures(judged, model.scale.effort(scores))
    return {key: found[key] for key in ("pearson", "mae")} | verdicts


PARTS = ("pls", "trees", "reliability", "forest", "crf")


def main() -> None:
    options = harness.parser(__doc__, PARTS).parse_args()
    results = harness.run(Methods(options.shared), options.only or PARTS)
    harness.show(results, options.json)


if __name__ == "__main__":
    main()
