import numpy as np
import pytest
import skops.io
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import f1_score, matthews_corrcoef

from scoring import metrics, recipes
from scoring.estimator import bounded, unbounded
from scoring.intervals import Intervals
from scoring.learners import SEGMENT_LEARNERS, TRUSTED_TYPES, WORD_LEARNERS
from scoring.learners.protocol import Task
from scoring.learners.selectors import SELECTORS
from scoring.learners.shrunk import ShrunkRidge
from scoring.search import search
from scoring.values import unreported


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_admins_lists_name_every_learner_and_selector():
    assert list(recipes.LEARNERS) == list(SEGMENT_LEARNERS)
    assert list(recipes.SELECTORS) == ["none", *SELECTORS]


@pytest.mark.parametrize("selector", recipes.SELECTORS)
def test_every_learner_learns_after_every_selector_and_can_be_saved(selector, rng):
    columns = np.column_stack([rng.normal(size=(250, 3)), np.ones(250)])
    columns[:, 1] += 2 * columns[:, 0]
    truth, halves = 0.5 + columns[:, 1] / 20, np.arange(250).reshape(2, -1)
    recipe = recipes.DEFAULT.combined(list(SEGMENT_LEARNERS), [selector])
    problem = (np.zeros(250), columns, truth)
    for trial in search(recipe, Task(0, 250, ()), problem, [halves, halves[::-1]], unreported):
        assert trial.pearson > 0.6, trial.method
        fitted = trial.learner.fit(columns, truth)
        loaded = skops.io.loads(skops.io.dumps(fitted), trusted=TRUSTED_TYPES)
        np.testing.assert_array_equal(loaded.predict(columns), fitted.predict(columns))


@pytest.mark.parametrize("method", WORD_LEARNERS.values(), ids=WORD_LEARNERS)
def test_word_learners_give_calibrated_risks(method, rng):
    columns = np.column_stack([rng.normal(size=(20_000, 2)), np.arange(20_000) % 20])
    risk = expit(columns[:, 0] + columns[:, 1] / 2 - 1)
    learner = method.make(Task(0, 1000, ["a", "b", "surface.position"]))
    learner.fit(columns, rng.random(len(risk)) < risk)
    assert abs(learner.predict_proba(columns)[:, 1] - risk).mean() < 0.04


def test_few_rows_move_the_level_but_hardly_the_order(rng):
    columns = rng.normal(0.3, 0.1, size=(100, 40))
    truth = columns[:, 0] + 0.2 + rng.normal(0, 0.15, 100)
    new = rng.normal(0.3, 0.1, size=(500, 40))
    predicted = new[:, 0] + ShrunkRidge().fit(columns, truth - columns[:, 0]).predict(new)
    assert predicted.mean() == pytest.approx(0.5, abs=0.04)
    assert np.corrcoef(predicted, new[:, 0])[0, 1] > 0.98


def test_intervals_cover_four_in_five_new_rows(rng):
    predicted = rng.random(6000)
    truth = (predicted + rng.normal(0, 0.03 + predicted * (1 - predicted) / 2)).clip(0, 1)
    intervals = Intervals.fit(predicted[:3000], truth[:3000])
    low, high = np.array([intervals.around(each) for each in predicted[3000:]]).T
    assert np.mean((low <= truth[3000:]) & (truth[3000:] <= high)) == pytest.approx(0.8, abs=0.03)


def test_bounding_keeps_the_order():
    found = bounded(np.linspace(-0.3, 1.3, 100))
    assert (np.diff(found) > 0).all()
    assert unbounded(found[25]) == pytest.approx(np.linspace(-0.3, 1.3, 100)[25])
    assert found[[0, 50, -1]] == pytest.approx([0, 0.508, 1], abs=1e-3)


@pytest.mark.filterwarnings("ignore:A single label")
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_word_figures_equal_scikit_learns(pairs):
    marked, bad = np.array(pairs).T
    assert metrics.word_figures(marked, bad) == pytest.approx(
        {
            "word_mcc": matthews_corrcoef(bad, marked),
            "word_f1_bad": f1_score(bad, marked, zero_division=0),
        }
    )
