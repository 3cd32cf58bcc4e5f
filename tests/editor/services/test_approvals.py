import pytest

from editor import formats
from editor.errors import RefusedError
from editor.models import Label, MemoryEntry, Project, Segment
from editor.services import (
    approvals,
    checking,
    exporting,
    glossary,
    grid,
    progress,
    remarks,
    revisions,
    selection,
    thresholds,
)
from tests.editor.conftest import column, different_sources

ROWS = [("Ușa e mare.", "The gate is big."), ("Are 5.", "He has 6."), ("Da.", "Yes.")]


def test_nothing_is_approved_until_a_manager_turns_it_on(cast, project, table, work, approve):
    document = table(*ROWS)
    thresholds.set_directly(cast.manager, project, 0, 0)
    work()
    assert set(column(document, "state")) == {"untouched"}
    assert approvals.preview(project)[:4] == (2, 4, 0, 1)
    approve()
    assert column(document, "state") == ["auto-approved", "untouched", "auto-approved"]
    assert progress.of(document).done_segments == 2
    assert not Label.objects.exists()
    assert not MemoryEntry.objects.exists()
    assert project.log.first().text == "Approved 2 in file.tsv, from confidence 0."
    assert column(table(ROWS[0]), "state") == ["auto-approved"]


def test_it_leaves_alone_what_is_touched_locked_flagged_or_exported(cast, table, save, approve):
    document, exported = table(*[(each, "Yes.") for each in different_sources(4)]), table(ROWS[0])
    save(document, 0, "Aye.")
    selection.lock(cast.manager, document, [1], True)
    remarks.flag_serious_error(document, 2, True)
    exporting.export(exported)
    approve(0)
    assert column(document, "state") == ["editing", "untouched", "untouched", "auto-approved"]
    assert column(exported, "state") == ["untouched"]


def test_only_what_was_previewed_is_approved(cast, project, table, work, approve):
    document, previewed = table(*ROWS), approvals.preview(project).fingerprint
    approve(100)
    thresholds.set_directly(cast.manager, project, 0, 0)
    with pytest.raises(RefusedError, match="changed since the preview"):
        approvals.turn_on(cast.manager, project, previewed)
    work()
    assert column(document, "state")[0] == "untouched"


def test_undo_restores_the_drafts_and_keeps_peoples_edits(
    cast, project, table, save, approve, work
):
    document, other = table(*ROWS), table(ROWS[0])
    approve(0)
    save(document, 2, "Aye.", revision=0)  # typed before the approval reached this page
    assert approvals.undo(cast.manager, project, only=document.pk) == 1
    work()
    assert column(document, "state") == ["untouched", "untouched", "editing"]
    assert column(document, "target") == ["The gate is big.", "He has 6.", "Aye."]
    assert column(other, "state") == ["auto-approved"]


def test_a_new_term_or_a_serious_error_takes_an_approval_back(cast, project, table, approve, work):
    document = table(*ROWS)
    approve(0)
    glossary.add(cast.manager, project, "ușa", "door", False, "")
    remarks.flag_serious_error(document, 2, True)
    work()
    assert set(column(document, "state")) == {"untouched"}


XLIFF = (
    '<xliff version="1.2"><file><body><trans-unit id="1"><source>Da.</source>{}'
    '<alt-trans origin="MT"><target>Yes.</target></alt-trans></trans-unit></body></file></xliff>'
)


@pytest.mark.parametrize(
    ("name", "text", "mark"),
    [
        ("a.tsv", "source\tmt\tpost_edit\nDa.\tYes.\t\n", "Yes.\tYes.\tauto-approved"),
        ("a.xlf", XLIFF.format(""), 'state="needs-review-translation"'),
        ("b.xlf", XLIFF.format("<target>Yes.</target>"), 'state-qualifier="x-auto-approved"'),
    ],
)
def test_an_approval_is_exported_as_one_and_never_reads_back_as_a_post_edit(
    add_document, approve, name, text, mark
):
    document = add_document(text, name)
    approve(0)
    exported = exporting.export(document).data
    assert mark in exported.decode()
    (entry,) = formats.read(name, exported).entries
    assert (entry.state, entry.target, entry.draft) == ("untouched", "Yes.", "Yes.")
    confirmed = formats.write(name, exported, {0: formats.Change("Yes.", "confirmed")})
    assert formats.read(name, confirmed).entries[0].state == "confirmed"


def test_the_ready_lane_gets_enough_audits_from_segments_that_nobody_has_seen(
    project, table, approve
):
    Project.objects.update(audit_percent=1)
    project.refresh_from_db()
    document = table(*[("Da.", "Yes.")] * 400)
    grid.rows(document, range(20))
    approve(0)
    assert set(column(document, "audit_chance")[20:]) == {0.1}
    assert set(column(document, "audit_chance")[:20]) == {0.01}
    audited = Segment.objects.filter(audit=True)
    assert 15 < audited.count() < 75
    assert set(audited.values_list("state", flat=True)) == {"untouched"}
    assert Segment.objects.filter(state="auto-approved").count() == 400 - audited.count()


def test_the_other_lanes_get_extra_audits_too_so_that_the_badge_tells_nothing(
    project, table, approve
):
    Project.objects.update(audit_percent=1)
    document = table(*[("Da.", "Yes."), ("Are 5.", "He has 6.")] * 100)
    approve(0)
    assert set(column(document, "audit_chance")) == {0.4}


def test_a_serious_error_holds_back_the_same_draft_elsewhere(table, approve, work):
    first, second = table(ROWS[0], ROWS[0]), table(ROWS[0], (ROWS[0][0], "The door is big."))
    approve(0)
    remarks.flag_serious_error(first, 0, True)
    work()
    assert column(first, "state") + column(second, "state") == ["untouched"] * 3 + ["auto-approved"]


def test_bringing_a_check_back_withdraws_the_approval(table, approve, work):
    document = table(ROWS[1])
    message = grid.rows(document, [0])[0]["findings"][0]["message"]
    checking.dismiss(document, 0, message, True)
    approve(0)
    assert column(document, "state") == ["auto-approved"]
    checking.dismiss(document, 0, message, False)
    work()
    assert column(document, "state") == ["untouched"]


def test_undoing_a_propagation_does_not_revive_an_approval(cast, project, table, approve, save):
    document = table(ROWS[2], ROWS[2])
    approve(0)
    copies = save(document, 0, "Aye.", "confirm").propagated
    approvals.undo(cast.manager, project)
    revisions.undo(cast.translator, document, copies.id)
    assert (column(document, "state")[1], column(document, "target")[1]) == ("untouched", "Yes.")
