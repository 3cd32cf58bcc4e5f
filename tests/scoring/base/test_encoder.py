from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.base.calibration import shipped_calibration
from scoring.base.installation import PIECES
from scoring.base.reading import Reading
from scoring.base.windows import load_pieces, make_windows
from scoring.rows import Row
from scoring.words import split_words


@pytest.fixture(scope="module")
def pieces(base_folder):
    return load_pieces(base_folder / PIECES)


@pytest.fixture
def estimate(encoder):
    def run(*pairs):
        rows = [Row(*pair) for pair in pairs]
        encoder.read(rows)
        return shipped_calibration().estimate(rows)

    return run


@given(st.text(), st.text(), st.integers(1, 60), st.integers(1, 60))
def test_windows_fit_the_encoder_and_hold_all_the_text(pieces, source, draft, repeats, others):
    source, words = source * others, split_words(draft * repeats)
    windows = make_windows(pieces, source, words)
    assert sum(len(window.first) for window in windows) == len(words)
    assert all(len(window.ids) <= 512 for window in windows)
    assert all((w.first <= w.last).all() and (w.last <= w.draft_end).all() for w in windows)
    kept = [id for window in windows for id in window.ids[1 : window.draft_end]]
    assert kept == pieces.encode(words.text, add_special_tokens=False).ids


def test_a_reading_does_not_depend_on_the_rest_of_the_file(encoder, rows):
    for row in rows[:25]:
        encoder.read([alone := replace(row, reading=None)])
        np.testing.assert_array_equal(alone.reading.values, row.reading.values)


def test_a_repeated_row_is_computed_once(encoder):
    encoder.read(rows := [Row("Da.", "Yes."), Row("Da.", "Yes.")])
    assert rows[0].reading is rows[1].reading


def test_a_reading_survives_storage(rows):
    stored = Reading.from_bytes(rows[0].reading.to_bytes())
    assert stored.hter == rows[0].reading.hter
    assert len(stored.word_logits) == len(stored.gap_logits) - 1 == len(rows[0].draft_words)


def test_the_end_of_a_long_segment_counts(estimate, rows):
    source = " ".join(row.source for row in rows[:40])
    good = [row.post_edit for row in rows[:40]]
    spoilt = " ".join(good[:30] + [row.source for row in rows[30:40]])
    clean, worse = estimate((source, " ".join(good)), (source, spoilt))
    assert worse.hter > clean.hter + 0.05
    assert len(worse.words) == len(split_words(spoilt))
    assert worse.words[-50:].mean() > 0.5 > worse.words[:50].mean()


@pytest.mark.parametrize(
    "bad",
    [
        "The museum opened in 1987 and now holds more than 400 paintings.",
        "El tren sale de la estación a primera hora de la mañana.",
        "El museo abrió en 1987.",
        "El museo abrió en 1978 y ahora alberga más de 400 pinturas.",
    ],
)
def test_gross_errors_score_worse_in_a_pair_that_it_never_saw(estimate, bad):
    source = "The museum opened in 1987 and now holds more than 400 paintings."
    good = "El museo abrió en 1987 y ahora alberga más de 400 pinturas."
    right, wrong = estimate((source, good), (source, bad))
    assert wrong.hter > right.hter
    assert right.confidence > 80
