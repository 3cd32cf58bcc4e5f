import numpy as np
import pytest
from sacrebleu import corpus_bleu

from scoring.delivery import curves
from scoring.labels import count_edits, ngram_counts

DRAFTS = ["the red door is shut now", "a big cat on sat the old mat", "all is well here today"]
POST_EDITS = ["the red gate is shut now", "a cat sat on the old mat", "all is well here today"]


def test_the_curves_run_from_the_raw_drafts_to_a_full_edit():
    pairs = [(a.split(), b.split()) for a, b in zip(DRAFTS, POST_EDITS, strict=True)]
    edits = np.array([count_edits(*pair) for pair in pairs])
    ngrams = np.array([ngram_counts(*pair) for pair in pairs])
    found = curves(np.array([5, 3, 2]), np.array([0.9, 0.5, 0.1]), edits, ngrams)

    for ter, bleu in found.values():
        assert (ter[0], ter[-1]) == pytest.approx((100 * 3 / 18, 0))
        assert (bleu[0], bleu[-1]) == pytest.approx((corpus_bleu(DRAFTS, [POST_EDITS]).score, 100))
    half_done = corpus_bleu([POST_EDITS[0], *DRAFTS[1:]], [POST_EDITS]).score
    assert found["ours"][:, 25] == pytest.approx((100 * 2 / 18, half_done))
    assert found["random"][0, 25] == pytest.approx(100 * 1.5 / 18)
    assert (found["oracle"][0] <= found["ours"][0] + 1e-9).all()
