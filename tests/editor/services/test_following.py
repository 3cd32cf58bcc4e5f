"""Learning while people work, with no admin."""

import pytest

from editor.languages import Pair
from editor.models import Adaptation, Label
from editor.services import grid, labels, plans, projects, stored_models, trust, versions
from scoring.values import confidence_of
from tests.conftest import SAMPLE
from tests.editor.conftest import column

FOLDERS = [
    ("Deschide dosarul.", "Open the folder."),
    ("Un dosar este plin.", "A folder is full."),
    ("Niciun dosar aici.", "No folder here."),
]


@pytest.fixture
def wikipedia(add_document):
    return add_document((SAMPLE / "wikipedia.tsv").read_text("utf-8"))


def fixes(document, position):
    (row,) = grid.rows(document, [position])
    found = (mark for mark in row["marks"] if mark["fix"] is not None)
    return [(row["draft"][m["start"] : m["end"]], m["fix"], m["reason"]) for m in found]


def test_a_few_dozen_confirmations_move_only_the_untouched_scores(project, wikipedia, save, work):
    before = column(wikipedia, "confidence")
    for position, draft in enumerate(column(wikipedia, "target")[:30]):
        assert not versions.scores(project.scope).adaptation
        words = draft.split()
        words[1::3] = ["thing"] * len(words[1::3])
        save(wikipedia, position, " ".join(words), "confirm")
        work()
    after, scores = column(wikipedia, "confidence"), versions.scores(project.scope)
    assert after[:30] == before[:30]
    assert 63 < sum(after[30:]) / 70 < 75 < sum(before[30:]) / 70
    assert wikipedia.segments.filter(scores.segments).count() == 70
    assert (trust.trust(project.scope).learnt_from, scores.adaptation.shift > 0.05) == (30, True)


def test_evidence_about_the_adapted_scores_is_out_of_sample(project, add_past_work):
    add_past_work(60)
    scores = versions.scores(project.scope)
    validated = stored_models.cross_validated(scores)
    assert len(validated) == 60
    for label in Label.objects.all():
        assert label.scores == str(scores)
        assert label.confidence == confidence_of(validated[label.source, label.draft])


def test_it_is_undone_when_its_labels_go_or_it_is_turned_off(
    cast, project, document, add_past_work, work
):
    before = column(document, "confidence")
    add_past_work(60)
    assert column(document, "confidence") != before
    for undo, redo in (
        [lambda on=on: labels.exclude(cast.admin, Label.objects.all(), on) for on in (True, False)],
        [
            lambda on=on: plans.configure(cast.admin, project.scope, adapt=on)
            for on in (False, True)
        ],
    ):
        undo()
        work()
        assert column(document, "confidence") == before
        assert not Adaptation.objects.exclude(folder="").exists()
        redo()
        work()
        assert column(document, "confidence") != before


def test_a_correction_made_twice_is_offered_to_this_client_alone(cast, table, save, work):
    document = table(*FOLDERS)
    theirs = table(*FOLDERS, to=projects.create(cast.admin, "Other", "B", Pair("ro", "en")))
    for position in (0, 1):
        assert fixes(document, 2) == []
        save(document, position, FOLDERS[position][1].replace("folder", "directory"), "confirm")
        work()
    assert fixes(document, 2) == [("folder", "directory", "Changed to “directory” 2 times.")]
    assert fixes(theirs, 2) == []

    document.segments.update(audit=True)
    assert fixes(document, 2) == [], "an audit is edited blind"
