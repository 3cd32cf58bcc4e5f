import numpy as np
import pytest

from scoring import pace

RNG = np.random.default_rng(0)
WORDS, HTER = RNG.integers(3, 40, 500).astype(float), RNG.random(500)
SECONDS = 4 + WORDS * (1 + 6 * HTER)


def test_it_finds_the_costs_despite_a_segment_left_open_over_lunch():
    learnt = pace.fit(WORDS, HTER, np.r_[3600, SECONDS[1:]])
    assert learnt.measured
    assert learnt.seconds(1, 20, 0.5) == pytest.approx(84, rel=0.02)


def test_with_few_timed_segments_the_pace_is_assumed():
    assumed = pace.fit(WORDS[:29], HTER[:29], SECONDS[:29])
    assert not assumed.measured
    assert assumed.seconds(40, 700, None) == pytest.approx(3600, rel=0.01)
