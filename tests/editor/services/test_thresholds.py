"""Promises: what they rest on, and when they stop approval."""

import pytest
from django.core.files.base import ContentFile

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Label, Project, Promise, Segment
from editor.services import (
    approvals,
    audits,
    consequences,
    evidence,
    exporting,
    labels,
    projects,
    remarks,
    routing,
    selection,
    stored_models,
    thresholds,
    versions,
)
from scoring.values import confidence_of
from tests.editor.conftest import column, different_sources


def live_evidence(project):
    return evidence.of(project, versions.scores(project.scope))


@pytest.fixture
def promised(cast, project, work):
    """Past work that needed no edits, and a promise of 1 in 10 that rests on it."""
    rows = "".join(f"{source}\tYes.\tYes.\n" for source in different_sources(60))
    labels.upload(
        cast.admin, project.scope, ContentFile(f"source\tmt\tpe\n{rows}".encode(), "a.tsv")
    )
    work()
    thresholds.set_by_promise(cast.manager, project, 0, one_in=10, light_edit=10)
    return project


def test_only_this_clients_blind_labels_are_evidence(cast, project, table, save, work):
    document = table(("Da.", "Yes."), ("Nu.", "No."), ("Da!", "Yes!"), ("Are 5.", "He has 6."))
    document.segments.exclude(position=1).update(audit=True, audit_chance=0.05)
    for position, text in enumerate(["Yes.", "No.", "Yes!", "He has 6."]):
        save(document, position, text, "confirm")
    work()
    assert len(live_evidence(project)) == 2, "one for each source, and none that was guided"
    assert [each[0] for each in live_evidence(project).tally(10)] == [1, 0], "nor a failed check"
    remarks.flag_serious_error(document, 2, True)
    assert [each[0] for each in live_evidence(project).tally(10)] == [1, 1]
    assert len(live_evidence(projects.create(cast.admin, "B", "Client B", Pair("ro", "en")))) == 0


def test_extra_audits_of_the_ready_lane_count_fully_only_there(project, table, save, work):
    document = table(*[(source, "Yes.") for source in different_sources(41)])
    document.topped_up = True
    document.save()
    document.segments.update(audit=True, audit_chance=0.5, confidence=95)
    document.segments.filter(position=40).update(audit=False, audit_chance=0.05, confidence=60)
    for position in range(40):
        save(document, position, "Yes.", "confirm")
    work()
    Label.objects.update(confidence=95)
    counted = live_evidence(project).tally(10).labels
    assert counted[61] == 40
    assert counted[60] == len(live_evidence(project).even()) < 12


def test_a_promise_is_refused_with_its_reason(cast, project, add_past_work):
    add_past_work(20)
    with pytest.raises(RefusedError, match=r"20 so far, and about \d+ more"):
        thresholds.set_by_promise(cast.manager, project, 50, one_in=10, light_edit=10)
    assert (project.ready_from, Promise.objects.count()) == (90, 0)


def test_when_the_mt_gets_worse_mid_project_approval_pauses_and_the_manager_is_told(
    cast, promised, table, save, work, approve, client
):
    def post_edit_audits(start, text):
        document = table(*[(source, "Yes.") for source in different_sources(40, start)])
        for position in document.segments.filter(audit=True).values_list("position", flat=True):
            save(document, position, text, "confirm")
        work()
        return document

    projects.configure(cast.manager, promised, "Handbook", audit_percent=50)
    approve()
    for start in (100, 200):
        assert "auto-approved" in column(post_edit_audits(start, "Yes."), "state")
    assert not approvals.obstacle(promised)
    for start in (300, 400):
        post_edit_audits(start, "That is quite wrong.")
    assert "auto-approved" not in column(table(*[("Da.", "Yes.")] * 20), "state")
    assert audits.measure(promised, promised.promise).rate > 0.1
    assert promised.log.filter(text__startswith="The promise is broken").count() == 1
    for person, told in ((cast.manager, True), (cast.translator, False)):
        client.force_login(person)
        assert ("Auto-approval has paused" in client.get("/").text) == told
    with pytest.raises(RefusedError, match="broken"):
        approve()
    with pytest.raises(RefusedError, match="blind labels"):  # the old ones no longer vouch for it
        thresholds.set_by_promise(cast.manager, promised, 0, one_in=2, light_edit=10)


def test_saving_the_same_promise_again_keeps_its_audits_and_its_approval(cast, promised, approve):
    approve()
    made = Promise.objects.get().created_at
    thresholds.set_by_promise(cast.manager, promised, 0, one_in=10, light_edit=10)
    assert (Promise.objects.get().created_at, promised.auto_approve) == (made, True)
    thresholds.set_directly(cast.manager, promised, 0, promised.ready_from)
    assert (Promise.objects.count(), promised.auto_approve) == (0, False)


def test_new_scores_approve_nothing_until_the_promise_is_derived_from_unseen_rows(
    cast, project, fixed_scores, document, add_past_work, train, work
):
    add_past_work(200)
    thresholds.set_by_promise(cast.manager, project, 0, one_in=2, light_edit=30)
    version = train()
    approvals.turn_on(cast.manager, project, approvals.preview(project).fingerprint)
    versions.promote(cast.admin, project.scope, version)
    routing.route()
    assert "derived again" in approvals.obstacle(project)
    assert set(column(document, "state")) == {"untouched"}

    work()
    promise = Promise.objects.get()
    assert promise.scores == str(versions.Scores(version))
    assert Project.objects.get().ready_from == promise.threshold
    approved = Segment.objects.filter(state="auto-approved")
    assert set(approved.values_list("estimate__model_version", flat=True)) == {version.pk}
    unseen = stored_models.cross_validated(versions.Scores(version))
    fitted = [each for each in Label.objects.all() if (each.source, each.draft) in unseen]
    assert len(fitted) > 100
    assert [each.confidence for each in fitted] == [
        confidence_of(unseen[each.source, each.draft]) for each in fitted
    ]


def test_the_consequences_agree_with_the_labels_and_the_segments(project, document, add_past_work):
    add_past_work(60)
    found, rows = consequences.of(project), Label.objects.filter(failed_check=False)
    approved, good = rows.filter(confidence__gte=70), Label.objects.filter(hter__lte=0.2)
    rightly = (approved & good).count()
    outcome = found["outcomes"][20][70]
    assert (outcome["labels"], outcome["misses"]) == (len(approved), len(approved) - rightly)
    assert outcome["recall"] == pytest.approx(rightly / len(good), abs=1e-4)
    assert outcome["errors"] == pytest.approx(
        (len(approved) + len(good) - 2 * rightly) / 60, abs=1e-4
    )
    below = document.segments.exclude(confidence__gte=70, failed_check=False)
    assert found["left"][70]["words"] == sum(below.values_list("words", flat=True))


def test_an_audit_whose_draft_was_thrown_away_is_a_miss(cast, project, table, save, work):
    thresholds.set_directly(cast.manager, project, 0, 0)
    document = table(("Da.", "Yes."), ("Nu.", "No."), ("Are 5.", "He has 6."))
    document.segments.update(audit=True)
    save(document, 0, "Yes.", "confirm")
    save(document, 1, "By no means.", "confirm", basis="memory")
    save(document, 2, "He has 5.", "confirm")  # its failed check had kept it out of the lane
    work()
    assert audits.measure(project, None).missed == [False, True]


def test_an_export_that_comes_back_is_no_blind_work(cast, project, add_document, save, work):
    document = add_document("source\tmt\tpost_edit\nDa.\tYes.\t\nNu.\tNo.\t\n")
    save(document, 0, "Aye.", "confirm")
    selection.confirm(cast.translator, document, [1], document.clock)
    exported = exporting.export(document).data
    labels.upload(cast.admin, project.scope, ContentFile(exported, "back.tsv"))
    assert column(add_document(exported.decode()), "state") == ["confirmed"] * 2
    assert list(Label.objects.values_list("post_edit", "blind")) == [("Aye.", False)]


@pytest.mark.parametrize("shown", [0, 30, 100])
def test_the_lanes_page_expects_as_many_approvals_as_the_preview(cast, project, table, shown):
    document = table(*((source, "Yes.") for source in different_sources(100)))
    document.segments.update(audit_chance=0.05)
    document.segments.filter(position__lt=shown).update(shown=True)
    projects.configure(cast.admin, project, project.name, audit_percent=5)
    thresholds.set_directly(cast.manager, project, 0, 0)
    preview, expected = approvals.preview(project), consequences.of(project)["left"][0]["approved"]
    assert round(expected) == preview.segments - preview.audits
