from dataclasses import replace

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline, make_union

from scoring.base.calibration import shipped_calibration
from scoring.cross_fitting import cross_fitted
from scoring.errors import ScoringError
from scoring.estimator import primed
from scoring.resources import Resources
from scoring.rows import Row
from scoring.signals import SIGNALS, ibm1
from scoring.signals.kneser_ney import write_arpa
from scoring.signals.language_model import LanguageModel
from scoring.splits import folds

AWKWARD = [("", ""), ("Da.", ""), ("", "Yes."), ("…", "<s> </s> <unk>"), ("明天", "x " * 300)]


@pytest.fixture(scope="module")
def rows(rows):
    """With all that any signal wants of a row."""
    more = {"others": ("A draft.", "Another one."), "back_translation": "Un text."}
    return [replace(row, engine="ab"[at % 2], **more) for at, row in enumerate(rows)]


@pytest.fixture(scope="module", params=SIGNALS.values())
def signal(request, rows):
    # English stands on both sides, since there is a pipeline for it and none for Romanian.
    corpus = Resources.of_post_edits(rows[400:490] if "Corpus" in request.param.__name__ else [])
    return request.param(replace(corpus, pair="en-en")).fit(rows[:100])


class TestContract:
    def test_gives_finite_named_columns_for_any_text(self, signal, encoder):
        rows = [Row(*texts) for texts in AWKWARD]
        encoder.read(rows)
        rows = primed(rows, shipped_calibration())
        words = sum(len(row.draft_words) for row in rows)
        columns = signal.measure(rows)
        assert columns.segments.shape == (len(rows), len(signal.get_feature_names_out()))
        assert columns.words.shape == (words, len(signal.word_names))
        assert columns.gaps.shape == (words + len(rows), len(signal.gap_names))
        assert all(np.isfinite(level).all() for level in columns)

    def test_is_the_same_after_saving(self, signal, rows, tmp_path):
        signal.save(tmp_path)
        loaded = type(signal)(Resources("en-en")).load(tmp_path)
        for before, after in zip(signal.measure(rows[-9:]), loaded.measure(rows[-9:]), strict=True):
            np.testing.assert_array_equal(before, after)

    def test_works_in_a_scikit_learn_pipeline(self, signal, rows):
        hter = [row.label.hter for row in rows]
        union = make_union(clone(signal), SIGNALS["surface"]())
        pipeline = make_pipeline(union, Ridge()).fit(rows[:100], hter[:100])
        assert pipeline.predict(rows[100:120]).std() > 0
        assert len(pipeline[:1].get_feature_names_out()) == pipeline[-1].n_features_in_

    def test_a_rows_own_post_edit_never_reaches_its_columns(self, signal, rows):
        first = rows[0]
        leaky = [replace(first, post_edit="Something else."), *rows[1:60]]
        before, after = (
            cross_fitted(signal, each, np.array([row.label.hter for row in each]), folds(each))
            for each in (rows[:60], leaky)
        )
        np.testing.assert_array_equal(before.segments[0], after.segments[0])
        words = len(first.draft_words)
        np.testing.assert_array_equal(before.words[:words], after.words[:words])


@pytest.mark.parametrize("name", sorted(SIGNALS.keys() - {"surface", "counts", "words"}))
def test_a_signal_without_its_resource_says_so(name):
    with pytest.raises(ScoringError, match=r"needs|carries none"):
        SIGNALS[name]().fit_transform([Row("Da.", "Yes.")], np.zeros(1))


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=8), min_size=1))
def test_kneser_ney_probabilities_sum_to_one_in_kenlm(tmp_path_factory, sentences):
    path = tmp_path_factory.getbasetemp() / "model.arpa"
    write_arpa(sentences, 3, path)
    model = kenlm.Model(str(path))
    vocabulary = {word for sentence in sentences for word in sentence} | {"</s>", "unseen"}
    for context in ("", "a", "a b", "unseen c"):
        scores = (list(model.full_scores(f"{context} {w}", eos=False))[-1][0] for w in vocabulary)
        assert sum(10**score for score in scores) == pytest.approx(1, abs=1e-3)


def test_ibm1_finds_which_word_translates_which():
    pairs = [([1, 2], [11, 12]), ([1, 3], [11, 13]), ([4, 3], [14, 13])] * 5
    keys, links = ibm1.estimate([(np.array([0, *s]), np.array([0, *t])) for s, t in pairs])
    for source in (1, 2, 3, 4):
        own = keys >> 32 == source
        assert keys[own][links[own, 0].argmax()] & 0xFFFFFFFF == source + 10


def test_a_corpus_loses_the_sentences_of_the_rows(rows):
    corpus = Resources.of_post_edits(rows[:10])
    corpus = replace(corpus, monolingual={"target": corpus.sentences("target")})
    shouted = [Row(row.source.upper(), row.draft, row.post_edit) for row in rows[:4]]
    assert len(corpus.without(shouted).sentences("target")) == 12


def test_a_ready_language_model_serves_in_place_of_a_corpus(rows):
    ready = LanguageModel.estimate([row.post_edit_words.folded for row in rows[:50]], 4)
    signal = SIGNALS["target-corpus"](Resources(language_models={"target": ready.path})).fit([])
    known, unknown = signal.transform([Row("", rows[0].post_edit), Row("", "zebra quux")])[:, 0]
    assert known > unknown


def test_the_edit_memory_knows_a_word_in_its_context(encoder):
    def edited(noun, verb, wanted):
        return Row(f"{noun} {verb}.", f"The {noun} can {verb}.", f"The {noun} {wanted} {verb}.")

    nouns = ["cat", "dog", "owl", "fox", "hen", "cow"]
    rows = [edited(n, verb, w) for n in nouns for verb, w in (("run", "must"), ("sit", "can"))]
    encoder.read(rows)
    rows = primed(rows, shipped_calibration())
    signal = SIGNALS["edits"]().fit(rows[:-2])
    surprise = signal.measure(rows[-2:]).words[:, signal.word_names.index("before_word_surprise")]
    assert surprise[2] > 0 > surprise[7]
