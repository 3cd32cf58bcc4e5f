"""How good the estimates are: from raw text, through the shipped int8 model, on unseen rows."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import harness, published
from benchmarks.harness import Results
from editor.formats import Entry
from editor.rows import labelled_rows
from scoring import metrics
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.base.training.examples import PAIRS
from scoring.fitting import fit
from scoring.rows import Estimate, Row

OTHER_SETS = {
    "wmt12-qe": ("en-es", ["en-es.train.tsv", "en-es.test.tsv"]),
    "wmt16-17-ape-it": ("en-de", ["en-de.train.tsv"]),
    "wce-lig": ("fr-en", ["fr-en.test.tsv"]),
    "iwslt-ted-pe": ("en-de", ["en-de.iwslt16.tsv"]),
}
LANES = {"ready": (90, 100), "edit": (50, 89), "retranslate": (0, 49)}
_SPOILT_ROWS = 300


def _first_half(text: str) -> str:
    spans = Row("", text).draft_words.spans
    return text[: spans[len(spans) // 2][0]].strip()


def _other_number(text: str) -> str:
    return re.sub("[0-9]+", lambda found: str(int(found[0]) + 3), text, count=1)


# Each spoils a row's post-edit, given the post-edit of another row.
SPOILERS: dict[str, Callable[[Row, str], str]] = {
    "copied_source": lambda row, other: row.source,
    "unrelated": lambda row, other: other,
    "half": lambda row, other: _first_half(row.draft),
    "changed_number": lambda row, other: _other_number(row.draft),
}


class Accuracy:
    def __init__(self, shared: Path, split: str) -> None:
        self.shared, self.split = shared, split
        self.encoder = Encoder(install())

    def mlqe(self, pair: str, split: str) -> tuple[list[Entry], list[Row]]:
        entries = harness.entries(self.shared, f"mlqe-pe/{pair}.{split}.tsv")
        return entries, [Row(entry.source, entry.draft, entry.target) for entry in entries]

    def estimate(self, rows: list[Row], pair: str) -> list[Estimate]:
        self.encoder.read(rows)
        return shipped_calibration(pair).estimate(rows)

    def base(self) -> Results:
        """The base model with no training: accuracy, and how often its 80% intervals hold."""
        covered: Results = {}
        figures, drift = {}, 0.0
        for pair in PAIRS:
            entries, rows = self.mlqe(pair, self.split)
            found, truth = self.estimate(rows, pair), published.hter(entries)
            threshold = shipped_calibration(pair).word_threshold
            figures[pair] = published.figures(entries, rows, found, threshold)
            covered[pair] = {
                "all": metrics.coverage(found, truth),
                "of_our_own_hter": metrics.coverage(found, np.array([r.label.hter for r in rows])),
                "pair_not_named": metrics.coverage(self.estimate(rows, ""), truth),
                "mean_width": float(np.mean([each.high - each.low for each in found])),
            }
            for lane, (low, high) in LANES.items():
                at = [n for n, each in enumerate(found) if low <= each.confidence <= high]
                share = metrics.coverage([found[n] for n in at], truth[at]) if at else None
                covered[pair] |= {lane: share, f"{lane}_rows": len(at)}
            for row, together in zip(rows[:20], found, strict=False):
                (alone,) = self.estimate([replace(row, reading=None)], pair)
                drift = max(drift, abs(alone.hter - together.hter))
        return {"base": figures, "coverage": covered, "largest_change_when_scored_alone": drift}

    def classic(self) -> Results:
        """The classic recipe, fitted to each pair's 7,000 training rows."""
        figures = {}
        for pair in PAIRS:
            began = time.perf_counter()
            model = fit(self.mlqe(pair, "train")[1], "classic")
            seconds = time.perf_counter() - began
            entries, rows = self.mlqe(pair, self.split)
            found = published.figures(entries, rows, model.estimate(rows), model.word_threshold)
            figures[pair] = found | {"training_seconds": seconds}
        return {"classic": figures}

    def other_sets(self) -> Results:
        """Other pairs, domains and engines, with no training on them."""
        figures = {}
        for name, (pair, files) in OTHER_SETS.items():
            rows = labelled_rows(
                e for f in files for e in harness.entries(self.shared, f"{name}/{f}")
            )
            threshold = shipped_calibration(pair).word_threshold
            found = metrics.evaluate(rows, self.estimate(rows, pair), threshold)
            figures[name] = {"pair": pair, "rows": len(rows)} | found
        return {"other_sets": figures}

    def gross_errors(self) -> Results:
        """The share of spoilt post-edits that score worse than the post-edit itself."""
        figures: Results = {}
        for pair in PAIRS:
            good = [Row(r.source, r.post_edit or "") for r in self.mlqe(pair, self.split)[1]]
            figures[pair] = {}
            for name, spoil in SPOILERS.items():
                spoilt = [
                    (row, Row(row.source, draft))
                    for n, row in enumerate(good)
                    if (draft := spoil(row, good[n - 500].draft)) != row.draft
                ][:_SPOILT_ROWS]
                before, after = (
                    self.estimate(list(side), pair) for side in zip(*spoilt, strict=True)
                )
                worse = [a.hter > b.hter for a, b in zip(after, before, strict=True)]
                figures[pair][name] = float(np.mean(worse))
        return {"gross_errors": figures}

    def labels(self) -> Results:
        return {"hter": {pair: published.agreement(*self.mlqe(pair, "dev")) for pair in PAIRS}}


PARTS = ("base", "other_sets", "gross_errors", "classic", "labels")


def main() -> None:
    parser = harness.parser(__doc__, PARTS)
    parser.add_argument("--split", choices=["test20", "dev"], default="test20")
    options = parser.parse_args()
    results = harness.run(Accuracy(options.shared, options.split), options.only or PARTS)
    harness.show(results, options.json)


if __name__ == "__main__":
    main()
