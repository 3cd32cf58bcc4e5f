"""Several drafts of one segment: which is offered, which is learned from, and which engine wins."""

from random import Random

import pytest

from editor.errors import RefusedError
from editor.models import Estimate, Label
from editor.services import audits, drafts, engine_results, projects
from tests.editor.conftest import column, different_sources

SOURCE = "Orașul are o bibliotecă mare și două muzee."
GOOD, BAD = "The city has a large library and two museums.", "Cheese of has the the swimming."


@pytest.fixture
def drafted(add_document):
    header = ("source", "mt (North)", "mt (South)")
    return lambda *rows: add_document("".join("\t".join(row) + "\n" for row in (header, *rows)))


def test_all_are_scored_and_the_best_is_offered(drafted):
    document = drafted((SOURCE, BAD, GOOD), (SOURCE, GOOD, BAD))
    assert column(document, "target") == [GOOD, GOOD]
    assert column(document, "state") == ["untouched"] * 2
    assert Estimate.objects.count() == 4
    best, worst = drafts.alternatives(segment := document.segments.get(position=0))
    assert (best.draft.engine, worst.draft.engine) == ("South", "North")
    assert segment.confidence == best.confidence > worst.confidence


def test_a_draft_that_fails_a_hard_check_gives_way(drafted):
    document = drafted((f"{SOURCE[:-1]} din 1950.", f"{GOOD[:-1]} from 1905.", f"1950 {BAD}"))
    segment = document.segments.get()
    assert (segment.chosen, segment.failed_check) == (1, False)
    first, second = drafts.alternatives(segment)
    assert first.confidence > second.confidence == segment.confidence


def test_the_label_belongs_to_the_draft_that_was_started_from(drafted, save):
    document = drafted((SOURCE, BAD, GOOD))
    save(document, 0, BAD, draft=0)
    save(document, 0, "The town has a library.", "confirm")
    label, segment = Label.objects.get(), document.segments.get()
    assert (label.engine, label.draft, label.others) == ("North", BAD, [GOOD])
    assert segment.estimate.draft.text == BAD
    with pytest.raises(RefusedError, match="no such draft"):
        save(document, 0, BAD, draft=2)


def test_audits_start_from_random_drafts_and_they_alone_rank_the_engines(
    cast, project, drafted, save, work, monkeypatch, fixed_scores
):
    monkeypatch.setattr(audits, "_lots", Random(0))
    projects.configure(cast.admin, project, project.name, audit_percent=50)
    document = drafted(*((s, "No way out.", "Yes.") for s in different_sources(24)))
    audited = list(document.segments.filter(audit=True))
    assert {segment.target for segment in audited} == {"No way out.", "Yes."}
    assert all(segment.estimate.draft.text == segment.target for segment in audited)
    assert drafts.alternatives(audited[0]) == []

    for segment in audited:
        save(document, segment.position, "Yes.", "confirm")
    save(document, document.segments.filter(audit=False)[0].position, "Other.", "confirm", draft=1)
    work()
    winner, loser = engine_results.of(project)
    assert [(line.engine, line.hter) for line in (winner, loser)] == [("South", 0), ("North", 1)]
    assert winner.audits == sum(segment.target == "Yes." for segment in audited)
    assert winner.audits + loser.audits == len(audited)
    assert winner.offered + loser.offered == pytest.approx(1)
