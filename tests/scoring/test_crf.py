from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp, softmax

from scoring.learners.chain import forward_backward
from scoring.learners.crf import POSITION, Crf, backward_selection

SCORES = st.floats(-4, 4)


@given(st.lists(st.tuples(SCORES, st.booleans()), min_size=1, max_size=7), SCORES)
def test_inference_equals_summing_over_every_labelling(words, coupling):
    scores, opens = map(np.array, zip(*words, strict=True))
    opens[0] = True
    labellings = np.array(list(product([0, 1], repeat=len(words))))
    pairs = (labellings[:, 1:] * labellings[:, :-1] * ~opens[1:]).sum(axis=1)
    totals = labellings @ scores + coupling * pairs
    log_partition, risks, expected = forward_backward(scores, opens, coupling)
    assert (log_partition, expected) == pytest.approx((logsumexp(totals), softmax(totals) @ pairs))
    assert risks == pytest.approx(softmax(totals) @ labellings)


def test_it_learns_that_errors_come_in_runs_and_which_feature_tells():
    rng, size = np.random.default_rng(0), 6000
    bad = np.repeat(rng.random(size // 3) < 0.3, 3)
    telling = np.where(rng.random(size) < 0.8, bad, ~bad)
    columns = np.column_stack([rng.integers(50, size=size), telling, np.arange(size) % 30])
    names = ["noise_id", "telling", POSITION]
    assert Crf(names, [1]).fit(columns, bad).coupling_ > 1
    assert backward_selection(names, columns, bad)[0] == [1, 0]
