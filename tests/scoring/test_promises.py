import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from scoring import promises
from scoring.promises import THRESHOLDS, broken_at, derive, tally

LEVELS = np.arange(THRESHOLDS)
MISS_RATES = 0.6 * (1 - LEVELS / 100)  # from a threshold t, the true rate is 0.3 * (1 - t / 100)


def labels(rng, count, rates=MISS_RATES):
    confidence = rng.integers(THRESHOLDS, size=count)
    return confidence, rng.random(count) < rates[confidence]


@given(st.lists(st.tuples(st.integers(-1, 100), st.booleans(), st.integers(0, 101)), min_size=1))
def test_a_label_counts_from_its_start_up_to_its_confidence(rows):
    counted = tally(*map(np.array, zip(*rows, strict=True)))
    for at in LEVELS:
        inside = [missed for confidence, missed, start in rows if start <= at <= confidence]
        assert (counted.labels[at], counted.misses[at]) == (len(inside), sum(inside))


def test_a_promise_is_false_in_at_most_a_tenth_of_samples_and_not_idle():
    rng = np.random.default_rng(0)
    found = [derive(tally(*labels(rng, 1000)), 0.15).threshold for _ in range(400)]
    thresholds = np.array([THRESHOLDS if each is None else each for each in found])
    assert np.mean(thresholds < 50) <= 0.1
    assert np.median(thresholds) < 65


def test_it_stays_valid_when_the_best_rows_are_drawn_ten_times_as_often():
    rng, floors, naive, thinned = np.random.default_rng(0), np.where(LEVELS < 80, 0.1, 1), [], []
    for _ in range(100):
        confidence, missed = labels(rng, 2000)
        drawn = rng.random(2000) < floors[confidence]
        confidence, missed = confidence[drawn], missed[drawn]
        starts = [promises.counts_from(floors[at], floors, rng.random()) for at in confidence]
        for found, start in ((naive, 0), (thinned, np.array(starts))):
            found.append(derive(tally(confidence, missed, start), 0.15).threshold in range(50))
    assert np.mean(thinned) <= 0.1 < 0.5 < np.mean(naive)


def test_with_few_labels_it_says_about_how_many_more_will_do():
    rng = np.random.default_rng(0)
    threshold, more = derive(tally(*labels(rng, 20)), 0.15)
    assert threshold is None
    enough = [derive(tally(*labels(rng, 20 + more)), 0.15).threshold is not None for _ in range(50)]
    assert np.mean(enough) > 0.5


def test_when_even_the_best_miss_too_often_no_number_of_labels_will_do():
    counted = tally(*labels(np.random.default_rng(0), 1000, np.full(THRESHOLDS, 0.4)))
    assert derive(counted, 0.1) == derive(counted, 0.01) == (None, None)


@pytest.mark.parametrize(("misses", "count"), [(0, 10), (3, 40), (7, 7)])
def test_the_interval_is_clopper_and_pearsons(misses, count):
    exact = binomtest(misses, count).proportion_ci(0.9)
    assert promises.interval(misses, count) == pytest.approx(tuple(exact))


def test_audits_catch_a_tripled_rate_soon_and_seldom_stop_a_healthy_project():
    rng = np.random.default_rng(0)
    bad, healthy = (
        [broken_at((rng.random(1000) < rate).tolist(), 0.1) for _ in range(300)]
        for rate in (0.3, 0.1)
    )
    assert np.median(bad) <= 40
    assert np.mean([after is not None for after in healthy]) <= 0.05


def test_a_long_good_run_does_not_hide_a_fall():
    assert broken_at([], 0.1) is None
    assert 1000 < broken_at([False] * 1000 + [True] * 20, 0.1) < 1015


def test_the_range_of_expected_misses_holds_for_a_new_project():
    rng = np.random.default_rng(0)
    ranges = [promises.expected_misses(rng.binomial(400, 0.2), 400, 50)[1:] for _ in range(500)]
    assert 0.9 <= np.mean([low <= rng.binomial(50, 0.2) <= high for low, high in ranges]) < 0.99


def test_a_fall_is_dated_from_its_first_miss():
    assert promises.fall_began([True] + [False] * 50 + [True, False, True, True], 0.1) == 51
