"""Audits, which hide the estimate, and the retranslate lane, which can hide the draft."""

import pytest

from editor.errors import RefusedError
from editor.models import Label, Project, Revision
from editor.services import (
    exporting,
    grid,
    history,
    projects,
    search,
    selection,
    thresholds,
)
from editor.services.search import Replacement
from tests.editor.conftest import column


def test_audits_are_drawn_at_the_projects_rate_and_store_it(cast, project, table):
    projects.configure(cast.manager, project, "A", audit_percent=50)
    document = table(*[("Da.", "Yes.")] * 200)
    assert 50 < sum(column(document, "audit")) < 150
    assert set(column(document, "audit_chance")) == {0.5}


def test_an_audit_looks_the_same_in_every_lane(cast, project, add_document, sample_text):
    Project.objects.update(audit_percent=100, hide_drafts=True)
    project.refresh_from_db()
    document, seen = add_document(sample_text), []
    for threshold, lane in ((0, "ready"), (100, "retranslate")):
        thresholds.set_directly(cast.manager, project, threshold, threshold)
        assert column(document, "lane")[0] == lane
        seen.append((grid.rows(document, range(10)), grid.outline(document, -1)["segments"]))
    assert seen[0] == seen[1]
    shown = {(row["confidence"], row["lane"], row["estimate"], *row["marks"]) for row in seen[0][0]}
    assert shown == {(None, "", None)}


def test_an_audit_is_a_blind_label(document, save):
    document.segments.update(audit=True)
    save(document, 0, "Done.", "confirm", estimate=column(document, "estimate")[0], lane="edit")
    assert Label.objects.get().blind
    assert Revision.objects.values_list("estimate", "lane").get() == (None, "")


def test_drafts_cannot_be_hidden_by_uncalibrated_scores(cast, project):
    with pytest.raises(RefusedError, match="calibrated"):
        thresholds.hide_drafts(cast.manager, project, True)


@pytest.fixture
def hidden(cast, project, table):
    Project.objects.update(hide_drafts=True)
    thresholds.set_directly(cast.manager, project, 100, 100)
    return table(("Ușa e mare.", "Gate be huge."))


def test_a_hidden_draft_is_in_no_search_selection_or_history(cast, hidden):
    assert grid.rows(hidden, [0])[0]["target"] == ""
    assert search.find(hidden, "gate") == search.preview(hidden, Replacement("gate", "x")) == []
    assert selection.confirm(cast.translator, hidden, [0], hidden.clock)[1] == 1
    assert history.steps(hidden.segments.get()) == []


def test_only_a_draft_that_was_seen_becomes_a_label(hidden, save):
    save(hidden, 0, "The door is big.", "confirm", basis="scratch")
    assert not Label.objects.exists()
    save(hidden, 0, "The gate is huge.", "confirm", basis="draft")
    assert Label.objects.get().draft == "Gate be huge."


def test_a_hidden_draft_is_never_exported_as_a_blank(hidden, save):
    save(hidden, 0, "", basis="scratch")
    assert b"Gate be huge." in exporting.export(hidden).data
