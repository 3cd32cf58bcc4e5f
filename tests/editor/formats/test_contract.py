"""What every format must do. A new format needs only a builder in `BUILDERS`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor import formats
from editor.formats import Change, FormatError, rules, tags


def xliff(pairs):
    units = "".join(
        f"<trans-unit id='1'><source>{source}</source><target>{target}</target></trans-unit>\n"
        for source, target in pairs
    )
    return f"<xliff version='1.2'><file><body>\n{units}</body></file></xliff>".encode()


def table(separator):
    return lambda pairs: "".join(
        f"{source}{separator}{target}\n" for source, target in [("source", "mt"), *pairs]
    ).encode()


# Each puts its first segment on line 2.
BUILDERS = {"a.xlf": xliff, "a.csv": table(","), "a.tsv": table("\t")}
PAIRS = [("One", "Eins"), (" ", "Nichts"), ("Two", ""), ("Five", "Fünf")]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)

texts = st.text(
    st.sampled_from("\"',;\t\r\n =+-@&<>]\u200f\u2028\x85")
    | st.characters(exclude_categories=["Cc", "Cs", "Cn"]),
    max_size=12,
)

each_format = pytest.mark.parametrize("name", BUILDERS)


def read(name, pairs):
    return formats.read(name, BUILDERS[name](pairs)).entries


def targets_after(name, changes):
    written = formats.write(name, BUILDERS[name](PAIRS), changes)
    return [entry.target for entry in formats.read(name, written).entries]


@each_format
def test_segments_with_source_text_are_read_in_order(name):
    assert [(e.source, e.target, e.draft, e.state, e.line) for e in read(name, PAIRS)] == [
        ("One", "Eins", "Eins", "untouched", 2),
        ("Two", "", "", "empty", 4),
        ("Five", "Fünf", "Fünf", "untouched", 5),
    ]


@each_format
def test_the_extension_may_be_in_any_case(name):
    assert formats.read(name.upper(), BUILDERS[name](PAIRS)).entries == read(name, PAIRS)


@each_format
def test_progress_rises_to_one(name):
    shares = []
    formats.read(name, BUILDERS[name](PAIRS * 600), shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[-2] < shares[-1] == 1


@each_format
def test_changes_that_change_nothing_give_the_same_bytes(name):
    data = BUILDERS[name](PAIRS)
    same = {index: Change(e.target, e.state) for index, e in enumerate(read(name, PAIRS))}
    assert formats.write(name, data, {}) == formats.write(name, data, same) == data


@each_format
def test_an_edit_is_the_only_difference(name):
    data = BUILDERS[name](PAIRS)
    written = formats.write(name, data, {2: Change("Zwölf", "editing")})
    assert written == data.replace("Fünf".encode(), "Zwölf".encode())


@each_format
@SEEDED
@given(st.lists(texts.filter(str.strip), min_size=3, max_size=3))
def test_any_text_survives(name, targets):
    changes = {index: Change(target, "confirmed") for index, target in enumerate(targets)}
    assert targets_after(name, changes) == targets


@each_format
def test_control_characters_become_spaces_and_direction_marks_stay(name):
    change = Change(f"a\x0bb\0c\u200f{tags.OPEN}", "editing")
    assert targets_after(name, {0: change})[0] == "a b c\u200f"


@pytest.mark.parametrize("character", ["\0", tags.OPEN, tags.CLOSE, tags.standalone(1)])
@each_format
def test_reserved_characters_are_refused(name, character):
    with pytest.raises(FormatError, match=r"Line 3: .*character"):
        read(name, [("One", "Eins"), ("Two", f"Zw{character}ei")])


@each_format
def test_a_file_with_nothing_to_translate_is_refused(name):
    with pytest.raises(FormatError, match="is empty"):
        formats.read(name, b" \n")
    with pytest.raises(FormatError, match="no segments"):
        read(name, [])


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_BYTES", 20, "larger than"),
        ("MAX_SEGMENTS", 2, "Line 5: .*more than 2 segments"),
        ("MAX_CHARACTERS", 3, "Line 2: .*longer than 3 characters"),
    ],
)
@each_format
def test_limits(name, monkeypatch, limit, value, message):
    monkeypatch.setattr(rules, limit, value)
    with pytest.raises(FormatError, match=message):
        read(name, PAIRS)


@each_format
@SEEDED
@given(st.integers(0, 200), st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_explained(name, start, length, noise):
    data = BUILDERS[name](PAIRS)
    start %= len(data)
    try:
        outcome = formats.read(name, data[:start] + noise + data[start + length :]).entries
    except FormatError as error:
        outcome = str(error)
    assert outcome


def test_every_format_has_a_builder():
    for each in formats.FORMATS:
        assert any(name.endswith(each.extensions) for name in BUILDERS)


@pytest.mark.parametrize("name", ["a.docx", "a.sdlxliff", "csv"])
def test_other_types_are_refused_with_the_supported_ones(name):
    with pytest.raises(FormatError, match=r"not supported.*\.xlf.*\.csv"):
        formats.read(name, b"source\nOne\n")
