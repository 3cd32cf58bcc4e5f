import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics.lib_ter import translation_edit_rate

from scoring.labels import character_distance, count_edits, label
from scoring.rows import Row

sentences = st.lists(st.sampled_from("abcdef"), max_size=10)


@pytest.mark.parametrize(
    ("draft", "post_edit", "edits", "length", "hter"),
    [
        ("", "", 0, 0, 0),
        ("stray words", "", 2, 0, 1),
        ("the place for keeping bicycles", "bikeshed", 5, 1, 1),
        ("我明天去图书馆", "我后天去图书馆", 1, 7, 1 / 7),
        ("today we leave early", "we leave early today", 1, 4, 0.25),
        ("paris", "Paris", 0, 1, 0),
    ],
)
def test_hter(draft, post_edit, edits, length, hter):
    found = Row("", draft, post_edit).label
    assert (found.edits, found.length, found.hter) == (edits, length, hter)


def test_words_and_gaps():
    found = label(["the", "red", "jug", "fell"], ["The", "blue", "jug", "fell", "over"])
    assert found.words == (True, True, False, False)
    assert found.gaps == (False, False, False, False, True)


@given(sentences, sentences.filter(bool))
def test_the_shortcut_agrees_with_the_full_search(draft, post_edit):
    assert count_edits(draft, post_edit) == translation_edit_rate(draft, post_edit)[0]


@given(sentences, sentences)
def test_something_is_bad_exactly_when_the_texts_differ(draft, post_edit):
    found = label(draft, post_edit)
    assert any(found.words + found.gaps) == (draft != post_edit)


def test_a_very_long_segment_is_counted_without_shifts():
    words = [str(number) for number in range(300)]
    assert count_edits(words, words[5:] + words[:5]) == 10


def test_character_distance_sees_case():
    assert character_distance("paris", "Paris.") == 2


def test_hter_matches_the_published_labels(shared):
    same = []
    for path in sorted((shared / "data" / "mlqe-pe").glob("*.dev.tsv")):
        with path.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        published = np.array([float(row["hter"]) for row in rows])
        ours = [label(r["mt_tokens"].split(), r["post_edit_tokens"].split()).hter for r in rows]
        same.extend(abs(published - ours) < 1e-3)
        if path.name[:5] in ("en-de", "ro-en"):
            raw = [Row("", row["mt"], row["post_edit"]).label.hter for row in rows]
            assert abs(published - raw).mean() < 0.01
    assert np.mean(same) >= 0.999
