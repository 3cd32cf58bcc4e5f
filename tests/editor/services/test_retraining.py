import json
import zipfile
from datetime import timedelta
from random import Random

import pytest
from django.core.files.base import ContentFile
from django.db.models import F
from django.utils import timezone

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Estimate, Label, ModelVersion, Status
from editor.models.job import contents
from editor.services import (
    candidates,
    corpora,
    exporting,
    grid,
    hints,
    labels,
    plans,
    projects,
    retraining,
    stored_models,
    sweep,
    trust,
    versions,
)
from scoring.rows import fingerprint
from scoring.signals.language_model import LanguageModel

pytestmark = pytest.mark.usefixtures("fixed_scores")


@pytest.fixture
def other(cast):
    return projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))


@pytest.fixture
def add_fussy_work(cast, project, past_work, work):
    """Post-edits with a habit that the base model cannot know."""

    def add(start, end, to=project):
        header, *lines = past_work.read_text("utf-8").splitlines()
        Random(0).shuffle(lines)
        cells = (line.rsplit("\t", 1) for line in lines[start:end])
        rows = [f"{first}\t{edited.replace('the ', 'yon ')}" for first, edited in cells]
        labels.upload(
            cast.admin, to.scope, ContentFile("\n".join([header, *rows]).encode(), "p.tsv")
        )
        work()

    return add


def scored_by(document):
    return [s.estimate.model_version for s in document.segments.order_by("position")]


def test_too_few_labels_are_refused(add_past_work, train):
    add_past_work(10)
    with pytest.raises(RefusedError, match="needs 50 different labels, and there are 10"):
        train()


def test_versions_are_compared_on_the_newest_rows_that_none_saw(
    cast, project, add_past_work, train
):
    add_past_work(60)
    versions.promote(cast.admin, project.scope, first := train("classic"))
    assert not trust.trust(project.scope).calibrated
    add_past_work(160)
    second = train()
    names = [model["name"] for model in second.findings["models"][1:]]
    assert (names, second.rival) == ([retraining.LIVE, retraining.BASE], first)
    newest = Label.objects.order_by("-pk")[: second.findings["rows"]]
    assert {pk for pk, _ in second.findings["misses"]} <= {label.pk for label in newest}
    for version in (first, second):
        fitted = {fingerprint(source) for source, *_ in json.load(version.rows)}
        assert fitted.isdisjoint(fingerprint(label.source) for label in newest)
    assert versions.live(project.scope) == first

    versions.promote(cast.admin, project.scope, second)
    assert trust.trust(project.scope).calibrated
    assert versions.roll_back(cast.admin, versions.live(project.scope)) == first
    assert versions.roll_back(cast.admin, versions.live(project.scope)) is None
    with pytest.raises(RefusedError, match="not live"):
        versions.roll_back(cast.admin, first)


def test_promotion_rescores_only_this_clients_open_untouched_work(
    cast, project, other, add_document, sample_text, add_past_work, train, save, work
):
    open_one, exported = add_document(sample_text), add_document(sample_text)
    theirs = add_document(sample_text, to=other)
    save(open_one, 0, "Touched.")
    grid.rows(open_one, [1, 2])
    exporting.export(exported)
    add_past_work(60)
    versions.promote(cast.admin, project.scope, version := train())
    work()
    assert scored_by(open_one) == [None] + [version] * 9
    assert scored_by(exported) == scored_by(theirs) == [None] * 10
    assert Estimate.objects.count() == 32, "the two that were shown are kept"

    versions.promote(cast.admin, project.scope, None)
    work()
    assert scored_by(open_one) == [None] * 10


def test_a_failed_run_says_why_and_cannot_be_promoted(cast, project, add_past_work, train):
    add_past_work(60)
    Label.objects.update(post_edit=F("draft"), edits=0)
    version = train(auto_promote=True)
    assert version.status == Status.FAILED
    assert "Every row has an HTER of 0" in version.error
    with pytest.raises(RefusedError):
        versions.promote(cast.admin, project.scope, version)
    assert versions.live(project.scope) is None


def test_a_run_whose_worker_keeps_dying_says_so(cast, project, add_past_work, work):
    add_past_work(60)
    version = candidates.retrain(cast.admin, project.scope)
    work.lose()
    long_ago = timezone.now() - timedelta(hours=1)
    ModelVersion.objects.update(status=Status.RUNNING, heartbeat=long_ago, attempts=3)
    sweep.sweep()
    work()
    version.refresh_from_db()
    assert (version.status, versions.live(project.scope)) == (Status.FAILED, None)
    assert "short of memory" in version.error


def test_a_cancelled_run_is_not_made(cast, project, add_past_work, work):
    add_past_work(60)
    candidates.cancel(cast.admin, version := candidates.retrain(cast.admin, project.scope))
    work()
    version.refresh_from_db()
    assert (version.status, version.usable) == (Status.CANCELLED, False)
    with pytest.raises(RefusedError, match="ended"):
        candidates.cancel(cast.admin, version)


def test_it_retrains_after_so_many_labels_and_promotes_only_a_better_one(
    cast, project, add_fussy_work
):
    plans.configure(cast.admin, project.scope, every=200, auto_promote=True)
    add_fussy_work(0, 150)
    assert not versions.of(project.scope).exists()
    add_fussy_work(150, 300)
    assert str(versions.live(project.scope)) == "Version 1"

    plans.configure(cast.admin, project.scope, every=20, options={"recipes": ["classic"]})
    add_fussy_work(300, 320)
    second = versions.of(project.scope).first()
    assert (second.number, second.automatic, second.live) == (2, True, False)
    assert "not significantly lower" in second.objection


def test_excluded_and_noisy_labels_are_not_learnt_from(cast, project, add_past_work, train):
    add_past_work(70)
    first, second = Label.objects.order_by("pk")[:2]
    labels.exclude(cast.admin, Label.objects.filter(pk=first.pk), True)
    Label.objects.filter(pk=second.pk).update(post_edit=" ")
    version = train()
    assert version.removed["empty"] == [second.pk]
    assert {first.source, second.source}.isdisjoint(row[0] for row in json.load(version.rows))


def test_labels_are_pooled_only_on_request_and_hints_never(project, other, add_fussy_work, train):
    add_fussy_work(0, 100, to=other)
    with pytest.raises(RefusedError, match="there are 0"):
        train()
    version = train(pooled=[other.client])
    assert (version.trained_on, list(version.pooled.all())) == (80, [other.client])
    assert hints.count(other.scope) > hints.count(project.scope) == 0


def test_a_version_moves_to_another_installation_without_its_rows(
    cast, project, other, add_fussy_work, train, work, rows
):
    add_fussy_work(0, 80)
    data = contents((version := train()).folder)
    with zipfile.ZipFile(ContentFile(data)) as archive:
        unpacked = b"".join(map(archive.read, archive.namelist()))
    assert Label.objects.first().source[:30].encode() not in unpacked

    add_fussy_work(0, 150, to=other)
    german = projects.create(cast.admin, "Third", "Client C", Pair("en", "de"))
    for to in (other, german):
        candidates.upload(cast.admin, to.scope, ContentFile(data, "model.zip"))
    work()
    assert "is for Romanian to English" in versions.of(german.scope).get().error
    loaded = versions.of(other.scope).get()
    assert (loaded.findings["rows"], loaded.live) == (30, False)
    first, second = (stored_models.load(each).estimate(rows[-1:]) for each in (version, loaded))
    assert first[0].hter == second[0].hter


def test_corpora_and_language_models_reach_the_signals(
    cast, project, add_past_work, train, work, rows
):
    def upload(name, data, sides):
        corpus = corpora.upload(cast.admin, project.scope, ContentFile(data, name), sides)
        work()
        corpus.refresh_from_db()
        return corpus

    english = "\n".join(row.post_edit for row in rows[300:]).encode("utf-16")
    assert "other language" in upload("en.txt", english, "source").error
    assert "no language model" in upload("bad.arpa", b"\\data\\", "source").error
    assert upload("en.txt", english, "target").sentences == 200
    ready = LanguageModel.estimate([row.source_words.folded for row in rows[300:]], 3)
    assert upload("ro.arpa", ready.path.read_bytes(), "source").status == Status.DONE
    add_past_work(60)
    assert list(stored_models.load(train()).signals)[-2:] == ["source-corpus", "target-corpus"]

    table = "".join(f"{row.source}\t{row.post_edit}\n" for row in rows[100:300])
    assert upload("both.tsv", f"ro\ten\n{table}".encode(), "both").sentences == 200
    assert "corpus-lexicon" in stored_models.load(train()).signals


def test_a_published_recipe_with_another_learner_scores_documents(
    cast, project, document, add_past_work, work
):
    add_past_work(60)
    options = {"recipes": ["crf", "tree-kernel"], "learners": ["pls"], "selectors": ["pca"]}
    plans.configure(cast.admin, project.scope, options=options)
    version = candidates.retrain(cast.admin, project.scope)
    work()
    version.refresh_from_db()
    assert {trial["method"] for trial in version.findings["trials"]} == {
        "pca, then pls, components 2"
    }
    assert "spaCy pipeline" in version.findings["left_out"]["source-trees"]
    versions.promote(cast.admin, project.scope, version)
    work()
    assert scored_by(document) == [version] * 10
