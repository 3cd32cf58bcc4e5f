import pytest

from editor import formats
from editor.formats import Change, FormatError

PLURAL = 'msgid "day"\nmsgid_plural "days"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\n'


def write(text, *changes):
    return formats.write("a.po", text.encode(), dict(enumerate(changes))).decode()


def declaring(charset, target):
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n'
    return f'{header}\nmsgid "Size"\nmsgstr "{target}"\n'


def test_confirming_removes_the_fuzzy_flag_and_what_it_referred_to():
    text = '#: a.c:1\r\n#, fuzzy, c-format\r\n#| msgid "Old"\r\nmsgid "New"\r\nmsgstr "Alt"\r\n'
    expected = '#: a.c:1\r\n#, c-format\r\nmsgid "New"\r\nmsgstr "Neu"\r\n'
    assert write(text, Change("Neu", "confirmed")) == expected


@pytest.mark.parametrize("state", ["untouched", "auto-approved", "editing"])
def test_a_message_is_fuzzy_until_all_its_forms_are_confirmed(state):
    changes = Change("Tag", "confirmed"), Change("Tage", state)
    assert write(PLURAL.format("", ""), *changes) == "#, fuzzy\n" + PLURAL.format("Tag", "Tage")


def test_obsolete_messages_are_kept_and_lend_no_flags():
    text = '#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Alt"\n\nmsgid "New"\nmsgstr "Neu"\n'
    assert [e.state for e in formats.read("a.po", text.encode()).entries] == ["confirmed"]
    assert write(text, Change("Frisch", "confirmed")) == text.replace("Neu", "Frisch")


@pytest.mark.parametrize(
    ("before", "target", "after"),
    [
        ("ISO-8859-1", "Größe", "ISO-8859-1"),
        ("ISO-8859-1", "Wielkość", "UTF-8"),
        ("CHARSET", "Größe", "UTF-8"),
    ],
)
def test_the_declared_charset_holds_the_translation(before, target, after):
    assert formats.write(
        "a.po", declaring(before, "").encode(), {0: Change(target, "confirmed")}
    ) == declaring(after, target).encode(after)


def test_a_narrow_charset_is_reported():
    assert formats.read("a.po", declaring("KOI8-R", "").encode()).narrow_encoding == "KOI8-R"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('msgid "a"\nmsgstr "b\n', "Line 2: .*quotes"),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', "Line 4: .*needs both"),
        (declaring("ASCII", "Größe"), "cannot be read as ASCII"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(FormatError, match=message):
        formats.read("a.po", text.encode())
