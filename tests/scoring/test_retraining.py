import io
import json
import zipfile
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from scoring import archive, metrics, splits
from scoring.adaptation import Adapted, adapt
from scoring.base.calibration import shipped_calibration
from scoring.comparison import objection
from scoring.errors import ScoringError
from scoring.recipes import RECIPES
from scoring.resources import Resources
from scoring.retraining import retrain

BASE = shipped_calibration("ro-en")


@pytest.fixture(scope="module")
def fussy(rows):
    """A client who wants every "the" gone, which the base model cannot know."""
    mixed = Random(0).sample(rows, len(rows))  # the sample's post-editors differ in strictness
    return [replace(row, post_edit=row.post_edit.replace("the ", "yon ")) for row in mixed]


def run(rows, *recipes, **more):
    chosen = [RECIPES[name] for name in recipes or ["default"]]
    return retrain(rows, chosen, Resources("ro-en"), {"live": BASE}, **more)


@pytest.fixture(scope="module")
def candidate(fussy):
    return run(fussy, "classic", "default", adapting=False)


def test_a_few_dozen_edits_correct_the_level_and_the_words(fussy):
    model, tested = Adapted(BASE, adapt(BASE, fussy[:60]).model), fussy[200:]
    before, after = (metrics.evaluate(tested, m.estimate(tested), 0.4) for m in (BASE, model))
    assert abs(after["mean_predicted"] - after["mean_actual"]) < 0.04
    assert after["word_mcc"] > before["word_mcc"] + 0.05
    assert after["coverage"] > 0.7


def test_nothing_is_learnt_from_too_few_edits_or_from_none_changed(rows):
    assert adapt(BASE, rows[:29]) is None
    assert adapt(BASE, [replace(row, post_edit=row.draft) for row in rows[:50]]) is None


def test_recipes_compete_and_a_better_candidate_may_be_promoted(candidate):
    report = json.loads(json.dumps(candidate.report))
    assert {trial["recipe"] for trial in report["trials"]} == {"classic", "default"}
    assert candidate.outcome.model.recipe == report["trials"][0]["recipe"] == "default"
    assert objection(report) == ""
    assert [point["rows"] for point in report["curve"]] == [50, 100, 200, 400]
    assert "edits" in [line["signal"] for line in report["importance"][:2]]


def test_the_held_out_post_edits_have_no_part_in_the_model(fussy):
    rows = fussy[:150]
    held_out = splits.hold_out(rows)
    swapped = [replace(row, post_edit=row.source) if row in held_out else row for row in rows]
    first, second = (run(each).outcome.model.estimate(fussy[-20:]) for each in (rows, swapped))
    assert [each.hter for each in first] == [each.hter for each in second]


@pytest.mark.parametrize("spoilt", [240, 300])
def test_shuffled_labels_give_a_candidate_that_is_not_promoted(rows, spoilt):
    dealt = zip(rows, Random(0).sample(rows[:spoilt], spoilt), strict=False)
    shuffled = [replace(row, post_edit=other.post_edit) for row, other in dealt]
    assert objection(run([*shuffled, *rows[spoilt:300]]).report)


def test_a_candidate_has_to_beat_the_live_model_as_it_follows_the_labels(fussy):
    report = run(fussy[:300]).report
    assert report["following"]
    assert "not significantly lower" in objection(report)


def test_a_loss_in_word_mcc_is_an_objection(candidate):
    report = json.loads(json.dumps(candidate.report))
    report["models"][0]["figures"]["word_mcc"] = report["models"][1]["figures"]["word_mcc"] - 0.001
    assert "words" in objection(report)


def test_an_archive_opens_inside_a_folder_too(candidate, rows):
    model, nested = candidate.outcome.model, io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(archive.pack(model))) as flat,
        zipfile.ZipFile(nested, "w") as z,
    ):
        for name in flat.namelist():
            z.writestr(f"my model/{name}", flat.read(name))
    loaded = archive.unpack(nested.getvalue())
    np.testing.assert_array_equal(*(each.estimate(rows[:3])[2].words for each in (loaded, model)))


@pytest.mark.parametrize(
    ("files", "message"),
    [(None, "no zip"), ({"a.txt": ""}, "no manifest"), ({"manifest.json": "{"}, "damaged")],
)
def test_an_archive_that_is_no_model_is_refused(files, message):
    data = io.BytesIO(b"text")
    if files:
        with zipfile.ZipFile(data, "w") as z:
            for name, text in files.items():
                z.writestr(name, text)
    with pytest.raises(ScoringError, match=message):
        archive.unpack(data.getvalue())
