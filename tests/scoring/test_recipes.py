import json

import numpy as np
import pytest
import skops.io

from scoring import folder, metrics
from scoring.errors import ScoringError
from scoring.fitting import fit
from scoring.recipes import RECIPES
from scoring.resources import Resources
from scoring.rows import Row

ENGLISH = Resources("ro-en")
# Pearson and word MCC, from 167 rows. Baselines, and trees alone, owe only a number.
LEAST = {"default": (0.6, 0.4), "classic": (0.3, 0.15), "crf": (0.2, 0.15), "pls": (0.3, 0.1)}


@pytest.fixture(scope="module", params=RECIPES)
def model(request, rows):
    return fit([row for number, row in enumerate(rows) if number % 3 == 1], request.param, ENGLISH)


class Stranger:
    pass


def hter(estimates):
    return [estimate.hter for estimate in estimates]


class TestContract:
    def test_predicts_rows_that_it_has_not_seen(self, model, rows):
        figures = metrics.evaluate(rows[::3], model.estimate(rows[::3]), model.word_threshold)
        pearson, mcc = LEAST.get(model.recipe, (-0.2, 0.02))
        assert (figures["pearson"] > pearson, figures["word_mcc"] > mcc) == (True, True), figures
        assert ("verdict_accuracy" in figures) == RECIPES[model.recipe].verdict
        assert 0.68 < figures["coverage"] < 0.92  # three standard errors, with so few rows

    def test_an_estimate_does_not_depend_on_its_neighbours(self, model, rows):
        alone = [model.estimate([row])[0] for row in rows[-5:]]
        assert hter(alone) == pytest.approx(hter(model.estimate(rows[350:])[-5:]), abs=1e-6)

    def test_an_empty_draft_must_all_be_written(self, model, encoder):
        encoder.read(rows := [Row("Bună ziua.", " ")])
        (estimate,) = model.estimate(rows)
        assert (estimate.confidence, len(estimate.words), len(estimate.gaps)) == (0, 0, 1)

    def test_is_the_same_after_saving_and_holds_no_pickle(self, model, rows, tmp_path):
        folder.save(model, tmp_path)
        assert hter(folder.load(tmp_path).estimate(rows[-20:])) == hter(model.estimate(rows[-20:]))
        assert {f.suffix for f in tmp_path.rglob("*.*")} <= {
            ".json",
            ".arpa",
            ".safetensors",
            ".skops",
        }

    def test_is_repeatable(self, model, rows):
        first, second = (
            fit(rows[:25], model.recipe, ENGLISH).estimate(rows[-9:]) for _ in range(2)
        )
        assert hter(first) == hter(second)


@pytest.fixture(scope="module")
def small(rows):
    return fit(rows[:30])


def test_a_model_that_holds_strange_objects_is_not_loaded(small, tmp_path):
    folder.save(small, tmp_path)
    skops.io.dump({"segments": Stranger()}, tmp_path / folder.LEARNERS)
    with pytest.raises(ScoringError, match="damaged"):
        folder.load(tmp_path)


def test_a_model_of_another_base_is_not_loaded(small, tmp_path):
    folder.save(small, tmp_path)
    manifest = tmp_path / folder.MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"base": "other"}))
    with pytest.raises(ScoringError, match="another base model"):
        folder.load(tmp_path)


def test_saving_never_writes_among_other_files(small, tmp_path):
    (tmp_path / "manifest.json").write_text("mine")
    with pytest.raises(ScoringError, match="holds something else"):
        folder.save(small, tmp_path)
    assert (tmp_path / "manifest.json").read_text() == "mine"


def test_near_duplicates_count_as_one_source():
    rows = [Row(f"Pagina {number}.", "Page.", "A page.") for number in range(50)]
    with pytest.raises(ScoringError, match="but there are 1"):
        fit(rows, "classic")


def test_post_edits_that_are_copies_are_refused(rows):
    with pytest.raises(ScoringError, match="Every row has an HTER of 0"):
        fit([Row(row.source, row.draft, row.draft) for row in rows[:30]], "classic")


def test_scores_alone_are_enough_for_the_default_recipe(rows, caplog):
    rated = [Row(r.source, r.draft, score=5 - 4 * r.label.hter, reading=r.reading) for r in rows]
    model = fit(rated[:300], target="score")
    assert "The edits signal is left out. It needs post-edits." in caplog.text
    predicted = [model.scale.score(each.hter) for each in model.estimate(rated[300:])]
    assert np.corrcoef(predicted, [row.score for row in rated[300:]])[0, 1] > 0.6
