import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor import formats
from editor.formats import Change, FormatError, tags

ROOT = '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
SOURCE = "<source>One</source>"
MT = '<alt-trans origin="DeepL"><target>Ein</target></alt-trans>'
A, B = '<mrk mtype="seg" mid="a">', '<mrk mtype="seg" mid="b">'
TWO_SEGMENTS = f"<source>One. Two.</source><seg-source>{A}One.</mrk> {B}Two.</mrk></seg-source>"
EVERY_TAG = (
    '<source><g id="1">a<x id="2"/></g><bx id="3" rid="r"/>b<ex id="4" rid="r"/>'
    '<bpt id="5">&lt;b></bpt>c<ept id="5">&lt;/b></ept><ph id="6">img <sub>alt</sub></ph>'
    '<it id="7" pos="open">i</it><mrk mtype="term">d</mrk></source>'
)


def document(body, languages='source-language="en" target-language="de"'):
    return f"{ROOT}\n<file {languages}><body>\n{body}\n</body></file></xliff>".encode()


def unit(content, attributes=""):
    return document(f'<trans-unit id="1"{attributes}>{content}</trans-unit>')


def read(data):
    return formats.read("a.xlf", data).entries


def write(data, *changes):
    """Each change is a text with tags spelled `{1}` and a state, or None."""
    tagged = str.maketrans("{}", tags.OPEN + tags.CLOSE)
    keyed = {i: Change(c[0].translate(tagged), c[1]) for i, c in enumerate(changes) if c}
    return formats.write("a.xlf", data, keyed)


def test_every_inline_element_is_a_tag():
    [entry] = read(unit(EVERY_TAG))
    assert tags.readable(entry.source) == "<1>a<2/></1><3>b</3><4>c</4><5/><6/><7>d</7>"
    assert EVERY_TAG.replace("source", "target").removeprefix("<target>").encode() in write(
        unit(EVERY_TAG), (entry.source, "editing")
    )


def test_native_pairs_that_cross_are_still_well_nested():
    [entry] = read(unit('<source><bx id="1"/>a<bx id="2"/>b<ex id="1"/>c<ex id="2"/></source>'))
    assert tags.readable(entry.source) == "<1/>a<2>b<3/>c</2>"


def test_a_target_keeps_its_own_tags_and_its_own_spelling_of_shared_ones():
    data = unit(
        '<source><ph id="1"><sub>cat</sub></ph>a<x id="2"/></source>'
        '<target><x id="2"/><x id="9"/>alt<ph id="1"><sub>Katze</sub></ph></target>'
    )
    assert tags.readable(read(data)[0].target) == "<2/><3/>alt<1/>"
    assert write(data, ("{2/}{3/}neu{1/}", "editing")) == data.replace(b"alt", b"neu")


def test_a_tag_takes_its_namespace_prefix_along():
    data = unit('<source xmlns:n="urn:n">a<x id="1" n:k="v"/></source><target/>')
    assert tags.readable(read(write(data, ("b{1/}", "editing")))[0].target) == "b<1/>"


LABELS = ["1", "/1", "2/", "3", "/3", "4", "/4", "5/", "7", "/7", "2", "1/", "99/"]
pieces = st.sampled_from([f"{tags.OPEN}{label}{tags.CLOSE}" for label in LABELS])


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(pieces | st.text("ab <&]>\r\n€", max_size=3), max_size=12).map("".join))
def test_any_tags_survive_or_are_repaired_without_losing_text(text):
    text += "."
    [entry] = read(write(unit(EVERY_TAG), (text, "editing")))
    assert entry.target == tags.repaired(text, tags.labels(entry.source))
    assert tags.TAG.sub("", entry.target) == tags.TAG.sub("", text)
    assert tags.well_nested(entry.target)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ("", "empty", "", "")),
        ('<target state="translated"/>', ("", "empty", "", "")),
        ('<target state="new">One</target>', ("", "empty", "", "")),
        ('<target state="new">Eins</target>', ("Eins", "untouched", "Eins", "")),
        ('<target state-qualifier="fuzzy-match">Eins</target>', ("Eins", "untouched", "", "")),
        ('<target state="translated">Eins</target>', ("Eins", "confirmed", "", "")),
        (f'<target state="final">Eins</target>{MT}', ("Eins", "reviewed", "Ein", "DeepL")),
        (f"<target/>{MT}", ("Ein", "untouched", "Ein", "DeepL")),
        (f"<target>Eins</target>{MT}", ("Eins", "untouched", "Eins", "")),
        (MT.replace("DeepL", "memory"), ("", "empty", "", "")),
    ],
)
def test_states_and_drafts(content, expected):
    [entry] = read(unit(SOURCE + content))
    assert (entry.target, entry.state, entry.draft, entry.engine) == expected


def test_a_proposal_belongs_to_the_segment_it_names():
    data = unit(TWO_SEGMENTS + MT.replace("origin", 'mid="b" origin') + MT)
    assert [entry.draft for entry in read(data)] == ["", "Ein"]


@pytest.mark.parametrize(
    ("before", "state", "after"),
    [
        ("", "confirmed", ' state="translated"'),
        (" state='new'", "untouched", ' state="needs-review-translation"'),
        (' state="translated"', "editing", ' state="needs-review-translation"'),
        (' state="x-mine" state-qualifier="leveraged-mt"', "reviewed", ' state="signed-off"'),
        (' state="final"', "reviewed", ' state="final"'),
    ],
)
def test_written_states(before, state, after):
    written = write(unit(f"{SOURCE}<target{before}>Ein</target>"), ("Eins", state))
    assert written == unit(f"{SOURCE}<target{after}>Eins</target>")


def test_an_edit_withdraws_approval():
    data = unit(f"{SOURCE}<target>Ein</target>", ' approved="yes"')
    assert read(data)[0].state == "reviewed"
    assert read(write(data, ("Eins", "editing")))[0].state == "untouched"


def test_a_proposal_is_exported_as_unconfirmed():
    target = '<target state="needs-review-translation">Ein</target>'
    assert write(unit(SOURCE + MT), ("Ein", "untouched")) == unit(SOURCE + target + MT)


def test_a_unit_is_confirmed_only_when_all_its_segments_are():
    data = unit(f"{TWO_SEGMENTS}<target>{A}Eins.</mrk> {B}Zwei.</mrk></target>")
    assert [e.state for e in read(write(data, ("1.", "confirmed")))] == ["untouched"] * 2
    written = write(data, ("1.", "confirmed"), ("Zwei.", "reviewed"))
    assert [e.state for e in read(written)] == ["confirmed"] * 2


@pytest.mark.parametrize("present", [f"{A}Eins.</mrk>", f"{B}Zwei.</mrk>", f"{A[:-1]}/>", " "])
def test_missing_markers_are_added_in_order(present):
    data = unit(f"{TWO_SEGMENTS}<target>{present}</target>")
    written = write(data, ("Eins.", "confirmed"), ("Zwei.", "confirmed"))
    target = f'<target state="translated">{A}Eins.</mrk> {B}Zwei.</mrk></target>'
    assert written == unit(TWO_SEGMENTS + target)


def test_a_translation_without_markers_makes_the_unit_one_segment():
    data = unit(f"{TWO_SEGMENTS}<target>Eins. Zwei.</target>")
    assert [(e.source, e.target) for e in read(data)] == [("One. Two.", "Eins. Zwei.")]
    assert write(data, ("Eins. Drei.", "editing")) == data.replace(b"Zwei", b"Drei")


def test_translate_no_is_inherited_and_can_be_overridden():
    body = (
        '<group translate="no"><group><trans-unit><source>Skip</source></trans-unit>'
        f'<trans-unit translate="yes">{SOURCE}</trans-unit></group></group>'
    )
    assert [entry.source for entry in read(document(body))] == ["One"]


@pytest.mark.parametrize(
    ("declared", "codec", "bom", "omega"),
    [
        ("UTF-8", "utf-8", "\ufeff", "Ω"),
        ("UTF-16", "utf-16-be", "\ufeff", "Ω"),
        ("UTF-16", "utf-16-le", "", "Ω"),
        ("utf-16", "utf-8", "", "Ω"),
        ("ISO-8859-1", "latin-1", "", "&#937;"),
    ],
)
def test_encoding_and_line_ends_are_kept(declared, codec, bom, omega):
    def saved(target):
        text = unit(f"{SOURCE}<target>{target}</target>").decode()
        text = f"{bom}<?xml version='1.0' encoding='{declared}'?>\n{text}"
        return text.replace("\n", "\r\n").encode(codec)

    assert read(saved("é"))[0].target == "é"
    assert write(saved("é"), ("ü\nΩ", "editing")) == saved(f"ü\n{omega}")


def two_files(first, second):
    body = f"<trans-unit>{SOURCE}</trans-unit>"
    next_file = f'</body></file>\n<file source-language="en" target-language="{second}"><body>'
    return document(body + next_file + body, f'source-language="en" target-language="{first}"')


def test_languages_are_given_as_written():
    contents = formats.read("a.xlf", two_files("DE_de", "de-DE"))
    assert (contents.source_language, contents.target_language) == ("en", "DE_de")


ENTITY = unit("<source>&e;</source>")
REFUSED = {
    "Line 4: .*mixes language pairs.* fr.* de": two_files("de", "fr"),
    "Line 3: .*&amp;": unit("<source>Salt & pepper</source>"),
    "Line 3: An end tag": unit("<source>One</target>"),
    "Line 3: .*no <source>": unit("<target>Eins</target>"),
    "Line 3: .*read as UTF-8": unit(SOURCE).replace(b"One", b"\xe9"),
    "Line 3: .*nested": unit("<g>" * 200),
    "Line 3: .*U\\+FDD0": unit("<source>&#xFDD0;</source>"),
    "Line 3: .*not defined": ENTITY,
    "Line 1: The entity &e;": b'<!DOCTYPE xliff [<!ENTITY e "text">]>' + ENTITY,
    "Line 3: The entity &e;": b'<!DOCTYPE xliff SYSTEM "absent.dtd">' + ENTITY,
    "Line 3: .*1,000 inline tags": unit(f"<source>a{'<x/>' * 1001}</source>"),
    "Line 3: .*larger than 10 MB": unit(f"{SOURCE}<note>{'a' * 11_000_000}</note>"),
    "ends before": unit(SOURCE)[:-12],
    "read as KLINGON": b'<?xml version="1.0" encoding="klingon"?><xliff/>',
    "not XML": b"source,mt",
    "not XLIFF": b"<html/>",
    "segment has no <source>": b'<xliff version="2.0"><file><unit><segment/></unit></file></xliff>',
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(FormatError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(("unit", "limit"), [('size-unit="char"', 12), ("", None)])
def test_a_width_in_characters_is_a_length_limit(unit, limit):
    body = f'<trans-unit id="1" maxwidth="12" {unit}><source>a</source></trans-unit>'
    data = f'<xliff version="1.2"><file><body>{body}</body></file></xliff>'.encode()
    assert formats.read("a.xlf", data).entries[0].max_length == limit
