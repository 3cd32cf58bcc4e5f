import json

import pytest

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Estimate, Label, Status
from editor.services import documents, projects, retraining, trust, versions
from scoring.rows import Row


@pytest.fixture
def train(cast, project, work):
    def train(recipe="default"):
        version = versions.retrain(cast.admin, project.scope, recipe)
        work()
        version.refresh_from_db()
        return version

    return train


def scored_by(document):
    return [s.estimate.model_version for s in document.segments.order_by("position")]


def test_too_few_labels_are_refused(add_past_work, train):
    add_past_work(10)
    with pytest.raises(RefusedError, match="needs 50 different labels, and there are 10"):
        train()


def test_versions_are_compared_on_rows_that_none_of_them_saw(cast, project, add_past_work, train):
    add_past_work(60)
    versions.promote(cast.admin, project.scope, first := train("classic"))
    assert not trust.trust(project.scope).calibrated
    add_past_work(160)
    second = train()
    names = [model["name"] for model in second.comparison["models"]]
    assert names == ["Version 2", "Version 1", retraining.BASE]
    assert second.trained_on + second.comparison["rows"] == 160
    for version in (first, second):
        assert not any(retraining.is_held_out(Row(*texts)) for texts in json.load(version.rows))
    assert versions.live(project.scope) == first
    versions.promote(cast.admin, project.scope, second)
    assert trust.trust(project.scope).calibrated


def test_promotion_rescores_only_this_clients_open_untouched_work(
    cast, project, add_document, sample_text, add_past_work, train, save, work
):
    other = projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))
    open_one, exported = add_document(sample_text), add_document(sample_text)
    theirs = add_document(sample_text, to=other)
    save(open_one, 0, "Touched.")
    documents.export(exported)
    add_past_work(60)
    versions.promote(cast.admin, project.scope, version := train())
    work()
    assert scored_by(open_one) == [None] + [version] * 9
    assert scored_by(exported) == scored_by(theirs) == [None] * 10
    assert Estimate.objects.count() == 39, "earlier estimates are kept"

    versions.promote(cast.admin, project.scope, None)
    work()
    assert scored_by(open_one) == [None] * 10


def test_a_failed_run_says_why_and_cannot_be_promoted(cast, project, add_past_work, train):
    add_past_work(60)
    Label.objects.update(post_edit="…")
    version = train()
    assert version.status == Status.FAILED
    assert "Every row has an HTER of 1" in version.error
    with pytest.raises(RefusedError):
        versions.promote(cast.admin, project.scope, version)
