import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.corrections import learn
from scoring.hints import Hints
from scoring.words import split_words


def fixed(draft, *edits):
    for fix in reversed(Hints(learn(edits)).fixes(draft, split_words(draft).spans)):
        draft = draft[: fix.start] + fix.text + draft[fix.end :]
    return draft


TWICE = [("Open the folder.", "Open the directory."), ("A folder is full.", "A directory is full.")]


def test_a_correction_is_offered_once_it_has_been_made_twice():
    assert fixed("No folder here.", TWICE[0]) == "No folder here."
    assert fixed("No folder here.", *TWICE) == "No directory here."
    assert [(hint.times, hint.chances) for hint in learn(TWICE)] == [(2, 2)]


def test_what_was_left_before_the_first_correction_does_not_count_against_it():
    left = [("My folder.", "My folder.")] * 5
    assert fixed("No folder here.", *left, *TWICE) == "No directory here."
    assert fixed("No folder here.", *TWICE, *left) == "No folder here."


def test_a_word_that_is_usually_left_is_offered_only_in_its_context():
    edits = [(f"{who} sat in the bus.", f"{who} sat on the bus.") for who in ("I", "We")]
    left = [("It is in the box.", "It is in the box.")] * 5
    assert fixed("They sat in a row in town.", *edits, *left) == "They sat on a row in town."


@pytest.mark.parametrize(
    ("edits", "draft", "wanted"),
    [
        (TWICE, "Folder empty.", "Directory empty."),
        ([("Folder A.", "Directory A."), TWICE[0]], "My folder.", "My directory."),
        ([("A web page.", "A Web page."), ("My web.", "My Web.")], "The web.", "The Web."),
        ([("So I go.", "So, I go."), ("So we do.", "So, we do.")], "So it is.", "So, it is."),
        ([("So I go.", "So, I go."), ("So we do.", "So, we do.")], "So, it is.", "So, it is."),
        ([("Yes - go.", "Yes, go."), ("Yes - do.", "Yes, do.")], "Yes - now.", "Yes, now."),
        ([("In 1987.", "In 1978."), ("By 1987.", "By 1978.")], "Since 1987.", "Since 1987."),
        ([("打开文件夹", "打开目录"), ("文件夹已满", "目录已满")], "没有文件夹", "没有目录"),
    ],
)
def test_the_fix_fits_its_new_place(edits, draft, wanted):
    assert fixed(draft, *edits) == wanted


@given(st.lists(st.tuples(*[st.text("abA ,.1", max_size=12)] * 2), max_size=6), st.text("abA ,."))
def test_fixes_are_in_order_and_never_overlap(edits, draft):
    fixes = Hints(learn(edits * 2)).fixes(draft, split_words(draft).spans)
    ends = [0, *(at for fix in fixes for at in (fix.start, fix.end)), len(draft)]
    assert ends == sorted(ends)
