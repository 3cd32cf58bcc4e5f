import pytest

from editor.errors import RefusedError
from editor.models import Label, MemoryEntry
from tests.editor.conftest import column


def test_the_reviewed_text_replaces_the_translators_label(cast, document, save):
    save(document, 0, "Translated.", "confirm")
    save(document, 0, "Corrected.", "approve", by=cast.reviewer)
    assert document.segments.get(position=0).state == "reviewed"
    assert Label.objects.get().post_edit == MemoryEntry.objects.get().target == "Corrected."


def test_a_returned_segment_is_flagged_until_it_is_confirmed_again(cast, document, save):
    save(document, 0, "Translated.", "confirm")
    save(document, 0, "Translated.", "return", by=cast.reviewer)
    save(document, 0, "Better.")
    assert document.segments.get(returned=True).state == "editing"
    assert not Label.objects.exists()
    save(document, 0, "Better.", "confirm")
    assert not document.segments.filter(returned=True).exists()


@pytest.mark.parametrize("action", ["approve", "return"])
def test_a_translator_cannot_review(document, save, action):
    save(document, 0, "Translated.", "confirm")
    with pytest.raises(RefusedError, match="reviewers and managers"):
        save(document, 0, "Translated.", action)


def test_a_correction_reaches_the_copies_that_nobody_has_edited(cast, table, save):
    document = table(*[("Da.", "Yes.")] * 3)
    save(document, 0, "Aye.", "confirm")
    save(document, 2, "Yea.", "confirm")
    save(document, 0, "Indeed.", "approve", by=cast.reviewer)
    assert column(document, "target") == ["Indeed.", "Indeed.", "Yea."]
