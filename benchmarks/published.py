"""Figures against mlqe-pe's own labels, so that they do not rest on our labelling."""

from collections.abc import Sequence

import numpy as np

from benchmarks.harness import Results
from editor.formats import Entry
from scoring import metrics
from scoring.labels import label
from scoring.rows import Estimate, Row
from scoring.values import Floats


def hter(entries: Sequence[Entry]) -> Floats:
    return np.array([float(entry.columns["hter"]) for entry in entries])


def figures(
    entries: Sequence[Entry], rows: Sequence[Row], estimates: Sequence[Estimate], threshold: float
) -> Results:
    risks = np.concatenate(list(map(_token_risks, entries, rows, estimates)))
    bad = np.array([tag == "1" for entry in entries for tag in entry.columns["word_tags"].split()])
    segments = metrics.segment_figures(np.array([each.hter for each in estimates]), hter(entries))
    return {
        **{name: segments[name] for name in ("pearson", "spearman", "mae")},
        **metrics.word_figures(risks > threshold, bad),
        "word_calibration_error": _calibration_error(risks, bad),
    }


def agreement(entries: Sequence[Entry], rows: Sequence[Row]) -> Results:
    """How closely our HTER follows the published one: from its tokens, and from raw text."""
    tokens = ((e.columns["mt_tokens"], e.columns["post_edit_tokens"]) for e in entries)
    from_tokens = [label(draft.split(), post_edit.split()).hter for draft, post_edit in tokens]
    return {
        "equal_from_tokens": float(np.mean(abs(hter(entries) - from_tokens) < 1e-3)),
        "gap_from_raw_text": float(abs(hter(entries) - [row.label.hter for row in rows]).mean()),
    }


def _token_risks(entry: Entry, row: Row, estimate: Estimate) -> Floats:
    """For each published token, the mean risk of our words that overlap it."""
    starts, ends = np.array(row.draft_words.spans).T
    risks, end = [], 0
    for token in entry.columns["mt_tokens"].split():
        found = row.draft.find(token, end)
        start, end = (found, found + len(token)) if found >= 0 else (end, end)
        overlapping = estimate.words[(starts < end) & (ends > start)]
        risks.append((overlapping if len(overlapping) else estimate.words).mean())
    return np.array(risks)


def _calibration_error(risks: Floats, bad: metrics.Tags) -> float:
    """The mean gap between risk and the share of bad words, over ten bands of risk."""
    return float(abs(np.bincount((risks * 10).astype(int), risks - bad)).sum() / len(risks))
