"""Repetitions, find and replace, selections, and undoing each."""

import pytest

from editor.errors import RefusedError
from editor.formats.tags import closing, opening
from editor.models import Label, MemoryEntry
from editor.services import revisions, search, selection
from editor.services.editing import ConflictError
from editor.services.search import Replacement
from tests.editor.conftest import column
from tests.editor.services.test_editing import TAGGED


def replace(user, document, *wanted, **options):
    wanted = Replacement(*wanted, **options)
    return search.replace(
        user, document, wanted, search.fingerprint(search.preview(document, wanted))
    )


def test_a_confirmation_fills_only_repetitions_that_nobody_has_touched(cast, table, save):
    document = table(*[("Da.", "Yes.")] * 5, ("Da.", ""), ("da.", "Yes."))
    save(document, 1, "Aye.", by=cast.reviewer)
    document.segments.filter(position=2).update(locked=True)
    document.segments.filter(position=3).update(audit=True)
    batch = save(document, 0, "Sure.", "confirm").propagated
    assert column(document, "target") == ["Sure.", "Aye.", "Yes.", "Yes.", "Sure.", "Sure.", "Yes."]
    assert Label.objects.count() == MemoryEntry.objects.count() == 1

    assert revisions.undo(cast.reviewer, document, batch.id) == (0, 0)
    assert revisions.undo(cast.translator, document, batch.id) == (2, 0)
    assert column(document, "target")[4:6] == ["Yes.", ""]
    assert column(document, "state")[4:6] == ["untouched", "empty"]


def test_a_correction_reaches_ones_own_copies_but_not_anothers(cast, table, save):
    document = table(*[("Da.", "Yes.")] * 3)
    save(document, 0, "Sure.", "confirm")
    save(document, 0, "Surely.", "confirm")
    assert column(document, "target") == ["Surely."] * 3
    save(document, 0, "Aye.", "confirm", by=cast.reviewer)
    assert column(document, "target") == ["Aye.", "Surely.", "Surely."]


def test_typing_in_a_repetition_as_it_is_filled_conflicts_only_for_others(cast, table, save):
    document = table(*[("Da.", "Yes.")] * 3)
    save(document, 0, "Sure.", "confirm")
    save(document, 1, "Yes!", revision=0)
    with pytest.raises(ConflictError):
        save(document, 2, "Yes!", revision=0, by=cast.reviewer)


@pytest.mark.parametrize(
    ("wanted", "options", "expected"),
    [
        (("cat", r"\1$&"), {}, "\\1$&, \\1$&s (a.b) Cafe\u0301"),
        (("cat", "dog"), {"match_case": True}, "Cat, dogs (a.b) Cafe\u0301"),
        (("cat", "dog"), {"whole_word": True}, "dog, cats (a.b) Cafe\u0301"),
        ((" (a.b)", ""), {}, "Cat, cats Cafe\u0301"),
        (("café", "Bar"), {}, "Cat, cats (a.b) Bar"),
        (("e", "o"), {}, "Cat, cats (a.b) Cafe\u0301"),
    ],
)
def test_what_is_replaced(cast, table, wanted, options, expected):
    replace(
        cast.translator, document := table(("a", "Cat, cats (a.b) Cafe\u0301")), *wanted, **options
    )
    assert column(document, "target") == [expected]


def test_replacing_leaves_tags_alone(cast, add_document):
    document = add_document(TAGGED, "jug.xlf")
    assert replace(cast.translator, document, "1", "2").changed == 0
    replace(cast.translator, document, "red", "blue")
    assert column(document, "target") == [f"The {opening(1)}blue{closing(1)} jug."]
    assert search.find(document, "the BLUE jug") == [0]


def test_only_what_was_previewed_is_replaced(cast, table, save):
    document, wanted = table(("a", "cat"), ("b", "dog")), Replacement("cat", "lynx")
    previewed = search.fingerprint(search.preview(document, wanted))
    save(document, 1, "cat too", by=cast.reviewer)
    with pytest.raises(RefusedError, match="since the preview"):
        search.replace(cast.translator, document, wanted, previewed)


def test_undo_restores_states_and_labels_but_spares_later_edits(cast, add_document, save):
    document = add_document("source\tmt\tpe\na\tcat\tcat\nb\tcat\t\nc\tcat\t\nd\tcat\t\n")
    save(document, 1, "a cat", "confirm")
    before = set(Label.objects.values_list("post_edit", "blind"))
    batch = replace(cast.translator, document, "cat", "lynx")
    assert (set(column(document, "state")), Label.objects.count()) == ({"editing"}, 0)
    save(document, 3, "lynx!", by=cast.reviewer)
    assert revisions.undo(cast.translator, document, batch.id) == (3, 1)
    assert column(document, "target") == ["cat", "a cat", "cat", "lynx!"]
    assert column(document, "state") == ["confirmed", "confirmed", "untouched", "editing"]
    assert (
        set(Label.objects.values_list("post_edit", "blind"))
        == before
        == {("cat", True), ("a cat", False)}
    )


def test_a_selection_confirms_only_what_needs_no_closer_look(cast, table, save):
    document = table(("a", "b"), ("c 5", "d 6"), ("e", ""), ("f", "g"), ("h", "i"), ("j", "k"))
    selection.lock(cast.manager, document, [3], locked=True)
    document.segments.filter(position=4).update(audit=True)
    seen = document.clock
    save(document, 5, "half typ", by=cast.reviewer)
    batch, left = selection.confirm(cast.translator, document, range(6), seen)
    assert (batch.changed, left, column(document, "state")[0]) == (1, 5, "confirmed")
    assert not Label.objects.exists()


def test_a_batch_past_the_limit_is_refused(cast, table, monkeypatch):
    monkeypatch.setattr(revisions, "MOST_AT_ONCE", 1)
    document = table(("a", "cat"), ("b", "cat"))
    with pytest.raises(RefusedError, match="More than 1 segments"):
        replace(cast.translator, document, "cat", "lynx")
    with pytest.raises(RefusedError, match="at most 1"):
        selection.confirm(cast.translator, document, [0, 1], 0)
