"""Learning from a stream of post-edits that the base model has never seen."""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks import harness
from benchmarks.harness import Results
from editor.rows import labelled_rows
from scoring import archive, corrections, metrics
from scoring.adaptation import Adapted, adapt
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.cleaning import clean
from scoring.comparison import objection
from scoring.estimator import Estimator
from scoring.fitting import fit
from scoring.hints import Fix, Hints
from scoring.recipes import RECIPES
from scoring.resources import Resources
from scoring.retraining import Candidate, retrain
from scoring.rows import Row

SETS = {
    "wmt16-17-ape-it": "en-de.train",
    "wce-lig": "fr-en.train",
    "wmt12-qe": "en-es.train",
    "iwslt2019-pe-time": "en-es.all",
    "iwslt-ted-pe": "en-de.iwslt16",
}
SOFTWARE = "wmt16-17-ape-it"
FOLLOWED, RETRAINED, TIMED = (30, 100, 300, 1000, 3000), (1000, 10_000), (1000, 10_000, 100_000)
ORDERS, TESTED_ONE_IN = 5, 5
_LONG_WORD = re.compile(r"[^\W\d]{6,}")


class Adaptation:
    def __init__(self, shared: Path) -> None:
        self.shared, self.encoder = shared, Encoder(install())

    def rows(self, name: str) -> tuple[list[Row], list[Row]]:
        """The stream, and the rows to test on: one source in five."""
        rows = labelled_rows(harness.entries(self.shared, f"{name}/{SETS[name]}.tsv"))
        self.encoder.read(rows)
        tested = [row for row in rows if row.group % TESTED_ONE_IN == 0]
        return [row for row in rows if row.group % TESTED_ONE_IN], tested

    def stream(self) -> Results:
        """With no admin ("follows"), and after a retrain of the default recipe."""
        results = {}
        for name, file in SETS.items():
            (stream, tested), pair = self.rows(name), file[:5]
            base = shipped_calibration(pair)
            runs = defaultdict(list, {"base": [_figures(base, tested)]})
            for order in range(ORDERS):
                edits = _shuffled(stream, order)
                for size in (size for size in FOLLOWED if size <= len(edits)):
                    outcome = adapt(base, edits[:size])
                    model = Adapted(base, outcome.model) if outcome else base
                    runs[f"follows {size}"].append(_figures(model, tested))
                for size in (size for size in RETRAINED if size <= len(edits)):
                    retrained = fit(edits[:size], "default", Resources(pair))
                    runs[f"retrained on {size}"].append(_figures(retrained, tested))
            results[name] = {
                title: {key: fmean(run[key] for run in found) for key in found[0]}
                for title, found in runs.items()
            }
        return results

    def hints(self) -> Results:
        """How often a hint is offered, and how often it brings a draft nearer its post-edit."""
        figures = {}
        for name in SETS:
            stream, tested = self.rows(name)
            known = Hints(corrections.learn([(r.draft, r.post_edit or "") for r in stream[:1000]]))
            taken = [
                _helps(fix, row)
                for row in tested
                for fix in known.fixes(row.draft, row.draft_words.spans)
            ]
            figures[name] = {"a_segment": len(taken) / len(tested), "helped": fmean(taken or [0])}
        return {"hints_after_1000": figures}

    def shuffled(self) -> Results:
        """Post-edits dealt to the wrong rows, with no cleaning to catch them."""
        stream, figures = self.rows(SOFTWARE)[0], {}
        for title, spoilt in (("honest", 0), ("all but the newest", 800), ("all", 1000)):
            promoted = 0
            for order in range(ORDERS):
                rows = _shuffled(stream, order)[:1000]
                dealt = zip(rows, _shuffled(rows[:spoilt], order), strict=False)
                rows[:spoilt] = [replace(row, post_edit=other.post_edit) for row, other in dealt]
                promoted += not objection(_retrain(rows, adapting=False).report)
            figures[title] = {"promoted": promoted, "of": ORDERS}
        return {"shuffled": figures}

    def speed(self, sizes: Sequence[int] = TIMED) -> Results:
        """A whole retrain, from stored readings and edit counts to the packed model."""
        stream, figures = self.rows(SOFTWARE)[0], {}
        for size in sizes:
            rows = [_variant(stream[at % len(stream)], at // len(stream)) for at in range(size)]
            began, used = time.perf_counter(), time.process_time()
            candidate = _retrain(clean(rows, "en-de").kept, adapting=True)
            megabytes = len(archive.pack(candidate.outcome.model)) / 1e6
            figures[str(size)] = {
                "seconds": time.perf_counter() - began,
                "cpu_seconds": time.process_time() - used,
                "megabytes": megabytes,
            }
            print(f"{size}: {figures[str(size)]}", file=sys.stderr)
        return {"retraining": figures}


def _shuffled(rows: Sequence[Row], seed: int) -> list[Row]:
    return Random(seed).sample(rows, len(rows))


def _figures(model: Estimator, rows: Sequence[Row]) -> dict[str, float]:
    found = metrics.evaluate(rows, model.estimate(rows), model.word_threshold)
    level = abs((found["mean_predicted"] or 0) - (found["mean_actual"] or 0))
    kept = {key: found[key] or 0 for key in ("pearson", "word_mcc", "rmse", "coverage")}
    return kept | {"level_error": level}


def _helps(fix: Fix, row: Row) -> bool:
    fixed = Row(row.source, row.draft[: fix.start] + fix.text + row.draft[fix.end :], row.post_edit)
    return (fixed.label.edits, sum(fixed.label.words)) < (row.label.edits, sum(row.label.words))


def _retrain(rows: Sequence[Row], adapting: bool) -> Candidate:
    rivals = {"live": shipped_calibration("en-de")}
    return retrain(rows, [RECIPES["default"]], Resources("en-de"), rivals, adapting=adapting)


def _variant(row: Row, copy: int) -> Row:
    """Not yet tokenised. Each copy after the first has its own ending on every long word."""
    ending = chr(ord("a") + copy) if copy else ""
    source, draft, post_edit = (
        _LONG_WORD.sub(rf"\g<0>{ending}", text)
        for text in (row.source, row.draft, row.post_edit or "")
    )
    return Row(source, draft, post_edit, reading=row.reading, edits=row.label.edits)


PARTS = ("stream", "hints", "shuffled", "speed")


def main() -> None:
    options = harness.parser(__doc__, PARTS).parse_args()
    results = harness.run(Adaptation(options.shared), options.only or PARTS)
    harness.show(results, options.json)


if __name__ == "__main__":
    main()
