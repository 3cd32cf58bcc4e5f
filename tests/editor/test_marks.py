from hypothesis import given
from hypothesis import strategies as st

from editor.checks import Subject
from editor.checks.glossary import Glossary, Term
from editor.formats import tags
from editor.marks import MOST_MARKS, find_marks
from editor.texts import browser_offsets
from scoring.words import split_words

texts = st.lists(
    st.sampled_from(["a", "é", " ", "😀", "1", tags.standalone(1), tags.opening(12)])
).map("".join)


def marks(source, draft, risks, gaps=(), **more):
    spans = split_words(tags.plain(draft)).spans
    words = [(*span, risk) for span, risk in zip(spans, risks, strict=True)]
    found = find_marks(Subject(source, draft, **more), words, gaps)
    return [(draft[mark.start : mark.end], mark.reason, mark.gap) for mark in found]


def test_the_riskiest_words_come_first_with_their_reasons():
    draft = f"The {tags.opening(1)}cana{tags.closing(1)} is is."
    assert marks("O cana.", draft, [0.1, 0.6, 0.2, 0.9, 0.99], [0, 0, 0, 0, 0, 0.4]) == [
        ("is", "It repeats the word before. 90% likely to be changed.", ""),
        ("cana", "It is copied from the source. 60% likely to be changed.", ""),
        (".", "40% likely that words are missing here.", "after"),
    ]


def test_a_known_fault_is_marked_whatever_its_risk():
    glossary = Glossary([Term("", "mugs", forbidden=True)])
    found = marks("5 căni", "6 mugs", [0, 0.5], glossary=glossary)
    assert [mark[:2] for mark in found] == [
        ("mugs", "“mugs” is a forbidden term."),
        ("6", "The source has another number."),
    ]


def test_a_bad_draft_gets_only_a_few_marks():
    assert len(marks("a", "b c " * 20, [0.9] * 40)) == MOST_MARKS


@given(texts)
def test_offsets_lead_from_plain_text_to_tagged_text(text):
    assert "".join(text[at] for at in tags.offsets(text)).replace(tags.OPEN, " ") == tags.plain(
        text
    )


@given(texts)
def test_browser_offsets_count_utf16_units(text):
    convert = browser_offsets(text)
    assert all(
        convert(at) == len(text[:at].encode("utf-16-le")) // 2 for at in range(len(text) + 1)
    )
