import pytest

from editor.errors import RefusedError
from editor.services import checking, exporting, glossary, progress, sweep, thresholds
from tests.editor.conftest import column


@pytest.fixture
def all_ready(cast, project):
    thresholds.set_directly(cast.manager, project, 0, 0)


def test_an_edit_that_fails_a_hard_check_leaves_the_ready_lane(all_ready, table, save):
    document = table(("Are 5.", "He has 5."))
    for text, lane in (("He has 6.", "edit"), ("He has 5", "ready")):
        save(document, 0, text, "confirm")
        assert column(document, "lane") == [lane]
    assert column(document, "problems") == ["punctuation"]


def test_a_dismissal_holds_for_that_finding_alone(all_ready, table, save):
    document = table(("Are 5.", "He has five."))
    message = "The source has 5, but the translation does not."
    assert "1 failing a hard check" in exporting.warning(document, progress.of(document))
    checking.dismiss(document, 0, message, dismissed=True)
    assert column(document, "lane") == ["ready"]
    save(document, 0, "He has 6.")
    assert column(document, "lane") == ["edit"]
    with pytest.raises(RefusedError, match="no longer stands"):
        checking.dismiss(document, 0, message, dismissed=True)


def test_repetitions_that_disagree_are_both_flagged_until_they_agree(add_document, save):
    document = add_document("source\tmt\tpe\nDa\tx\tYes\nDa\tx\tAye\nDa\tx\tYes\n")
    assert column(document, "problems") == ["inconsistent"] * 3
    save(document, 1, "Yes", "confirm")
    assert column(document, "problems") == [""] * 3
    save(document, 2, "Sure", "confirm")
    assert column(document, "problems") == ["inconsistent"] * 3


def test_documents_follow_the_glossary_even_if_a_message_is_lost(
    all_ready, cast, project, table, work, monkeypatch
):
    monkeypatch.setattr(checking, "_BATCH", 2)
    document = table(("Ușa", "Gate"), ("Masa", "Table"), ("Ușa mare", "Big gate"))
    term = glossary.add(cast.manager, project, "ușa", "door", False, "")
    work.lose()
    sweep.sweep()
    work()
    assert column(document, "lane") == ["edit", "ready", "edit"]
    with pytest.raises(RefusedError, match="already required"):
        glossary.add(cast.manager, project, "UȘA", "Door", True, "")
    glossary.remove(cast.manager, project, term)
    work()
    assert column(document, "lane") == ["ready"] * 3
