"""Whether promises hold, what routing saves, how soon audits raise an alarm, and predicted time."""

from pathlib import Path

import numpy as np
from scipy.stats import binom

from benchmarks import harness, published
from benchmarks.harness import Results
from scoring import delivery, metrics, pace, promises
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.base.training.examples import PAIRS
from scoring.labels import ngram_counts
from scoring.promises import Counts
from scoring.rows import Row
from scoring.values import Floats
from scoring.words import count_words

ONE_IN = (2, 3, 4, 5, 10)
LIGHT_EDIT, SPLITS, BUDGET = 0.1, 200, 0.3
_NOISE = 0.05  # a test half breaks a promise if so many misses would be rarer than this
_PROJECTS, _AUDITS, _FOLDS = 2000, 2000, 5


def confidences(encoder: Encoder, rows: list[Row], pair: str) -> Counts:
    encoder.read(rows)
    return np.array([each.confidence for each in shipped_calibration(pair).estimate(rows)])


def promises_kept(
    confidence: Counts, hter: Floats, rate: float, uneven: bool
) -> tuple[float, float]:
    """Over random halves: the share in which the promise broke, and the mean share approved.

    If `uneven`, rows below the median confidence reach the labels with a chance of one in four.
    """
    rng, missed, outcomes = np.random.default_rng(0), hter > LIGHT_EDIT, []
    floors = np.where(uneven & (np.arange(promises.THRESHOLDS) < np.median(confidence)), 0.25, 1)
    for _ in range(SPLITS):
        labels, test = np.array_split(rng.permutation(len(hter)), 2)
        labels = labels[rng.random(len(labels)) < floors[confidence[labels]]]
        starts = [
            promises.counts_from(floors[at], floors, rng.random()) for at in confidence[labels]
        ]
        counted = promises.tally(confidence[labels], missed[labels], np.array(starts))
        threshold = promises.derive(counted, rate).threshold
        approved = test[:0] if threshold is None else test[confidence[test] >= threshold]
        broken = binom.sf(missed[approved].sum() - 1, len(approved), rate) < _NOISE
        outcomes.append((broken, len(approved) / len(test)))
    broken_share, approved_share = np.mean(outcomes, axis=0).tolist()
    return broken_share, approved_share


def gain_over_random(rows: list[Row], confidence: Counts) -> dict[str, float]:
    """The edits that a budget of words removes, over those that as many random words hold."""
    words = np.array([count_words(row.source) for row in rows], dtype=float)
    edits = np.array([row.label.edits for row in rows], dtype=float)
    ngrams = np.array([ngram_counts(r.draft_words.forms, r.post_edit_words.forms) for r in rows])
    curves = delivery.curves(words, -confidence.astype(float), edits, ngrams)
    removed = {
        order: ter[0] - float(np.interp(BUDGET, delivery.SHARES, ter))
        for order, (ter, _) in curves.items()
    }
    return {order: removed[order] / removed["random"] for order in ("ours", "oracle")}


def routing(shared: Path, encoder: Encoder) -> Results:
    found: Results = {"approved": {}, "broken": {}, "broken_if_uneven": {}, "edits_removed": {}}
    for pair in PAIRS:
        dev, test = (harness.entries(shared, f"mlqe-pe/{pair}.{s}.tsv") for s in ("dev", "test20"))
        rows = [Row(entry.source, entry.draft, entry.target) for entry in dev + test]
        confidence, hter = confidences(encoder, rows, pair), published.hter(dev + test)
        even, uneven = (
            {f"1 in {n}": promises_kept(confidence, hter, 1 / n, kind) for n in ONE_IN}
            for kind in (False, True)
        )
        found["approved"][pair] = {rate: approved for rate, (_, approved) in even.items()}
        found["broken"][pair] = {rate: broken for rate, (broken, _) in even.items()}
        found["broken_if_uneven"][pair] = {rate: broken for rate, (broken, _) in uneven.items()}
        found["edits_removed"][pair] = gain_over_random(rows[len(dev) :], confidence[len(dev) :])
    return found | {
        "broken_share": max(max(rates.values()) for rates in found["broken"].values()),
        "approved_share": found["approved"]["ro-en"]["1 in 4"],
    }


def alarms() -> Results:
    """Simulated audits under a promise of 1 in 10. A healthy project misses exactly that often."""
    rng = np.random.default_rng(0)

    def paused_after(healthy: int) -> Floats:
        rates = np.where(np.arange(_AUDITS) < healthy, 0.1, 0.3)
        found = (
            promises.broken_at((rng.random(_AUDITS) < rates).tolist(), 0.1)
            for _ in range(_PROJECTS)
        )
        return np.array([(audits or np.inf) - healthy for audits in found])

    return {
        "median_audits_to_pause": float(np.median(paused_after(0))),
        "median_audits_to_pause_after_100_healthy": float(np.median(paused_after(100))),
        "healthy_paused_share": float(np.isfinite(paused_after(_AUDITS)).mean()),
    }


def predicted_time(shared: Path, encoder: Encoder) -> Results:
    """Seconds for each segment, on sources that neither rule was fitted to."""
    entries = harness.entries(shared, "iwslt2019-pe-time/en-es.all.tsv")
    rows = [Row(entry.source, entry.draft) for entry in entries]
    hter = 1 - confidences(encoder, rows, "en-es") / 100
    seconds = np.array([float(entry.columns["seconds"]) for entry in entries])
    words = np.array([count_words(row.source) for row in rows], dtype=float)
    folds = np.array([row.group % _FOLDS for row in rows])
    ours, rule = np.empty(len(rows)), np.empty(len(rows))
    for fold in range(_FOLDS):
        held = folds == fold
        learnt = pace.fit(words[~held], hter[~held], seconds[~held])
        ours[held] = [
            learnt.seconds(1, *each) for each in zip(words[held], hter[held], strict=True)
        ]
        rule[held] = words[held] * seconds[~held].sum() / words[~held].sum()
    rivals = {"ours": ours, "words_an_hour": rule}
    return {
        "seconds": {name: metrics.segment_figures(each, seconds) for name, each in rivals.items()}
    }


def main() -> None:
    options, encoder = harness.parser(__doc__).parse_args(), Encoder(install())
    found = routing(options.shared, encoder) | alarms() | predicted_time(options.shared, encoder)
    harness.show(found, options.json)


if __name__ == "__main__":
    main()
