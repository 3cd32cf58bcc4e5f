import pytest

from editor.formats import tags

KNOWN = {"1", "/1", "2", "/2", "3/"}


def tagged(text):
    return text.replace("<", tags.OPEN).replace(">", tags.CLOSE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<2>a<1>b</1></2><3/>", "<2>a<1>b</1></2><3/>"),
        ("<1>a", "<1>a</1>"),
        ("a</1>b<1>c", "a<1></1>bc"),
        ("<3/>a<3/>", "<3/>a"),
        ("<9>a</9><1/><3>", "a"),
        ("<1>a<2>b</1>c</2>", "<1>a<2>b</2></1>c"),
    ],
)
def test_repair(text, expected):
    assert tags.readable(tags.repaired(tagged(text), KNOWN)) == expected


def test_plain_text_keeps_words_apart_but_does_not_split_them():
    assert tags.plain(tagged("<1>S</1>hut<3/>it<4/>.")) == "Shut it."


@pytest.mark.parametrize(
    ("text", "expected"),
    [("<1><3/></1>", True), ("<1>", False), ("</1><1>", False), ("<1><2></1></2>", False)],
)
def test_well_nested(text, expected):
    assert tags.well_nested(tagged(text)) is expected
