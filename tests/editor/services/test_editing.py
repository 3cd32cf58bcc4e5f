import pytest

from editor.errors import RefusedError
from editor.formats.tags import closing, opening, standalone
from editor.models import Label, Revision
from editor.services import exporting, grid, sweep, thresholds
from editor.services.editing import ConflictError

TAGGED = """<xliff version="1.2"><file source-language="ro" target-language="en"><body>
<trans-unit id="1"><source>Cana <g id="a">albastră</g>.</source>
<target>The <g id="a">red</g> jug.</target></trans-unit></body></file></xliff>"""


@pytest.fixture
def tagged(add_document):
    return add_document(TAGGED, "jug.xlf")


def test_a_confirmation_becomes_a_label_with_its_effort(tagged, save, work):
    shown = tagged.segments.get().estimate
    save(tagged, 0, "The b", seconds=2, keystrokes=3)
    assert not Label.objects.exists()
    text = f"The {opening(1)}blue{closing(1)} jug."
    save(
        tagged, 0, text, action="confirm", seconds=1.5, keystrokes=4, estimate=shown.pk, lane="edit"
    )
    work()
    label, revision = Label.objects.get(), Revision.objects.latest("number")
    assert (label.draft, label.post_edit) == ("The red jug.", "The blue jug.")
    assert (label.hter, label.seconds, label.keystrokes, label.blind) == (0.25, 3.5, 7, False)
    assert (revision.estimate, revision.lane, revision.state) == (shown, "edit", "confirmed")
    assert b'The <g id="a">blue</g> jug.' in exporting.export(tagged).data


def test_the_label_is_the_last_confirmed_text(document, save):
    save(document, 0, "First.", action="confirm")
    save(document, 0, "Sec")
    assert not Label.objects.exists()
    save(document, 0, "Second.", action="confirm")
    assert Label.objects.get().post_edit == "Second."
    assert [r.text for r in Revision.objects.order_by("pk")] == ["First.", "Sec", "Second."]


def test_a_translation_with_no_draft_is_no_label(add_document, save):
    save(document := add_document("source\tmt\nDa.\t\n"), 0, "Yes.", action="confirm")
    assert document.segments.get().state == "confirmed"
    assert not Label.objects.exists()


def test_the_sweep_measures_a_label_whose_message_was_lost(document, save, work):
    save(document, 0, "Quite different", action="confirm")
    work.lose()
    sweep.sweep()
    work()
    assert Label.objects.get().hter == 1


def test_a_stale_save_is_a_conflict_and_a_repeated_one_is_not(document, save):
    assert save(document, 0, "Mine.", save_id="a").revision == 1
    assert save(document, 0, "Mine.", save_id="a", revision=0).revision == 1
    with pytest.raises(ConflictError, match="translator"):
        save(document, 0, "Theirs.", revision=0)
    assert Revision.objects.get().text == document.segments.get(position=0).target == "Mine."


@pytest.mark.parametrize(
    ("text", "confirm", "cause"),
    [
        (" ", True, "empty translation"),
        (f"{closing(1)}a{opening(1)}", True, "must open, then close"),
        (standalone(7), False, "not this segment's"),
        ("x" * 10_001, False, "10,000 characters"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(tagged, save, text, confirm, cause):
    with pytest.raises(RefusedError, match=cause):
        save(tagged, 0, text, "confirm" if confirm else "edit")
    assert tagged.segments.get().state == "untouched"


def test_a_locked_segment_cannot_change(document, save):
    document.segments.update(locked=True)
    with pytest.raises(RefusedError, match="locked"):
        save(document, 0, "No.")


def test_control_characters_become_spaces_and_direction_marks_stay(document, save):
    save(document, 0, "Oberes Fach,\x0blinke\x00Seite\u200f")
    assert document.segments.get(position=0).target == "Oberes Fach, linke Seite\u200f"


def test_an_unedited_export_is_the_upload(document, sample_text):
    assert exporting.export(document).data == sample_text.encode()


@pytest.mark.parametrize("action", ["edit", "confirm"])
def test_a_save_answers_with_the_row_as_it_is_stored(cast, project, table, save, action):
    document = table(("Am 2 mere.", "I have 2 apples."), ("Da.", "Yes."), ("Da.", "Yes."))
    thresholds.set_directly(cast.manager, project, 0, 0)
    texts = [
        (0, "I have 3 apples."),
        (0, "Two: 2."),
        (1, "Aye."),
        (2, "Sure."),
        (2, "Aye."),
        (1, "Oh."),
    ]
    for position, text in texts:
        saved = save(document, position, text, action)
        assert grid.describe(document, [saved.segment]) == grid.rows(document, [position])
