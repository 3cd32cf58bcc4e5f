"""The papers' features, on real pipelines and in Greek."""

import numpy as np
import pytest

from scoring import pipelines, published
from scoring.fitting import fit
from scoring.labels import lenient_tags
from scoring.recipes import RECIPES
from scoring.resources import Resources
from scoring.rows import Row
from scoring.signals import SIGNALS
from scoring.words import split_words

GREEK = Resources("en-el")


def values(name, row, resources=GREEK, level=0):
    signal = SIGNALS[name](resources).fit([row])
    names, found = (signal.segment_names, signal.word_names)[level], signal.measure([row])[level]
    return dict(zip(names, found.T.tolist() if level else found[0], strict=True))


@pytest.mark.parametrize(
    ("features", "listed", "different", "level"),
    [
        (published.GARCIA_MARTINEZ, 156, 154, "segment_names"),
        (published.ORFANOUDAKIS, 61, 61, "segment_names"),
        (published.LUONG, 25, 25, "word_names"),
    ],
)
def test_every_feature_of_a_paper_is_a_column(features, listed, different, level):
    assert (len(features), len(set(features))) == (listed, different)
    for signal, column in (feature.split(".") for feature in features):
        assert column in getattr(SIGNALS[signal], level)


def test_installed_pipelines_are_listed_with_their_licences():
    assert pipelines.for_language("en").licence == "MIT"
    assert "NC" in pipelines.for_language("el").licence
    assert pipelines.for_language("xx") is None


@pytest.mark.parametrize("mark", [";", "\u037e"])
def test_the_greek_question_mark_is_a_question_mark(mark):
    found = values("counts", Row("Wait; where is it?", f"Περίμενε\u0387 πού είναι{mark}"))
    assert found["question_mismatch"] == found["semicolon_mismatch"] == 0


def test_greek_words_are_the_same_in_capitals():
    assert split_words("ΟΔΟΣ Αθηνάς").folded == split_words("οδός ΑΘΗΝΑΣ").folded
    stop = values("stop-words", Row("", "Το σπίτι ΕΙΝΑΙ εδώ"), level=1)["is_stop_word"]
    assert stop[:3] == [1, 0, 1]


def test_parts_of_speech_and_parses_come_from_the_pipelines():
    row = Row("The old dog eats the food.", "Ο σκύλος τρώει το φαγητό.")
    found = values("tags", row)
    assert [found[f"nouns_{side}"] for side in ("source", "draft")] == [2, 2]
    assert (found["verbs_gap"], found["adjectives_gap"]) == (0, 1)
    assert values("word-syntax", row, level=1)["depth"] == [2, 1, 0, 2, 1, 1]


def test_a_signal_with_no_pipeline_is_left_out_and_says_so(rows, caplog):
    model = fit(rows[:40], RECIPES["forest"].combined(["linear"], []), Resources("ro-en"))
    assert "It needs a trained spaCy pipeline for “ro”." in caplog.text
    assert ("draft-tag-perplexity" in model.signals, "tags" in model.signals) == (True, False)


def test_a_word_that_only_moved_is_good_for_the_crf():
    assert lenient_tags(list("abxcd"), list("cdab")) == [False, False, True, False, False]


def test_agreement_finds_the_word_that_other_drafts_lack():
    row = Row("", "the red cat sat", others=("the cat sat", "a cat sat"))
    assert values("agreement", row, level=1)["anywhere"] == [0.5, 0, 1, 1]


def test_reliability_prefers_the_faithful_draft_and_breaks_ties_by_order():
    nouns = {"dog": "Hund", "house": "Haus", "tree": "Baum", "water": "Wasser"}
    pairs = [(f"{a} {b}", f"{nouns[a]} {nouns[b]}") for a in nouns for b in nouns if a != b]
    corpus = [(split_words(source), split_words(target)) for source, target in pairs]
    signal = SIGNALS["reliability"](Resources("en-de", corpus, glossary=[("cat", "Mieze")])).fit([])
    drafts = ["Hund Haus Mieze", "Mieze Haus Hund", "Hund Haus Baum", "Wasser Baum"]
    found = signal.transform([Row("dog house cat", draft) for draft in drafts])
    assert found[:, 2].round(1).tolist() == [1, 1, 0.5, 0]
    assert (np.diff(found[:, 2]) < 0).all()
    assert found[0, 0] < found[1, 0]
