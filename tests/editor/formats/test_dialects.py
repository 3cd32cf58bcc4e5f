"""The states of Trados, memoQ, Phrase and XLIFF 2, as those tools spell them."""

import pytest
from lxml import etree

from editor import formats
from editor.formats import Change, Options

NAMESPACES = {
    "sdl": "http://sdl.com/FileTypes/SdlXliff/1.0",
    "mq": "MQXliff",
    "m": "http://www.memsource.com/mxlf/2.0",
}
TEXTS = "<source>One</source><target>Eins</target>"


def first(attributes, content=TEXTS):
    declared = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
    unit = f"<trans-unit {attributes}>{content}</trans-unit>"
    return f'<xliff version="1.2" {declared}><file><body>{unit}</body></file></xliff>'.encode()


def trados(attributes):
    return first(
        "",
        '<source>One</source><seg-source><mrk mtype="seg" mid="1">One</mrk></seg-source>'
        '<target><mrk mtype="seg" mid="1">Eins</mrk></target>'
        f'<sdl:seg-defs><sdl:seg id="1" {attributes}/></sdl:seg-defs>',
    )


def second(attributes="", content=TEXTS, before="", root='trgLang="de"'):
    return (
        f'<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" {root}>'
        f'<file id="f"><unit id="u">{before}<segment id="s" {attributes}>{content}</segment>'
        "</unit></file></xliff>"
    ).encode()


def read(data):
    [entry] = formats.read("a.xlf", data).entries
    return entry


def write(data, *change):
    return formats.write("a.xlf", data, {0: Change(*change)}, Options("en", "de"))


def value(data, path):
    return etree.fromstring(data).xpath(f"string({path})", namespaces=NAMESPACES)


# Raw MT, where its state is, and that state when untouched, editing, confirmed and reviewed.
DIALECTS = {
    "Trados": (
        trados('conf="Draft" origin="mt"'),
        "//sdl:seg/@conf",
        ["Draft", "Draft", "Translated", "ApprovedTranslation"],
    ),
    "memoQ": (
        first('mq:status="MachineTranslated"'),
        "//@mq:status",
        ["MachineTranslated", "PartiallyEdited", "ManuallyConfirmed", "Reviewer1Confirmed"],
    ),
    "Phrase": (first('m:confirmed="0" m:trans-origin="mt"'), "//@m:confirmed", list("0011")),
    "XLIFF 2": (
        second('state="initial"'),
        "//@state",
        ["initial", "initial", "translated", "reviewed"],
    ),
}
STATES = ["untouched", "editing", "confirmed", "reviewed"]


@pytest.mark.parametrize("target", ["Eins", "Zwei"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_dialect_gets_its_own_state(dialect, target):
    data, path, expected = DIALECTS[dialect]
    written = [write(data, target, state) for state in STATES]
    assert [value(each, path) for each in written] == expected
    assert [read(each).state for each in written[:3]] == STATES[:3]
    assert [read(each).draft for each in written] == [target, "", "", ""]


@pytest.mark.parametrize("state", ["untouched", "auto-approved"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_mt_is_not_marked_confirmed_even_in_place_of_a_confirmed_edit(dialect, state):
    data, path, expected = DIALECTS[dialect]
    for before in (data, write(data, "Zwei", "confirmed")):
        written = write(before, "Eins", state)
        assert value(written, path) == expected[0]
        assert (read(written).state, read(written).draft) == ("untouched", "Eins")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (trados('conf="Draft" origin="tm" percent="85"'), ("untouched", "", False)),
        (trados('conf="ApprovedSignOff" origin="mt" locked="true"'), ("reviewed", "", True)),
        (trados('conf="RejectedTranslation"'), ("editing", "", False)),
        (first('mq:status="PreTranslated" mq:locked="locked"'), ("untouched", "", True)),
        (first('mq:status="Proofread"'), ("reviewed", "", False)),
        (first('m:confirmed="3" m:locked="true"'), ("confirmed", "", True)),
        (first('m:confirmed="0" m:trans-origin="tm"'), ("untouched", "", False)),
        (first('m:confirmed="0" m:trans-origin="null"'), ("untouched", "Eins", False)),
        (second('state="final"'), ("reviewed", "", False)),
    ],
)
def test_states_and_locks_are_read(data, expected):
    entry = read(data)
    assert (entry.state, entry.draft, entry.locked) == expected


def test_a_trados_comment_is_its_segments_note():
    head = (
        f'<doc-info xmlns="{NAMESPACES["sdl"]}"><cmt-defs><cmt-def id="A1"><Comments>'
        "<Comment>Too formal</Comment></Comments></cmt-def></cmt-defs></doc-info><file>"
    )
    data = trados('conf="Draft"').replace(b"<file>", head.encode())
    data = data.replace(b"Eins", b'<mrk mtype="x-sdl-comment" sdl:cid="A1">Eins</mrk>')
    assert read(data).note == "Too formal"
    assert write(data, read(data).target + "!", "editing").count(b'cid="A1">Eins</mrk>!') == 1


def test_an_edited_memory_match_loses_its_percentage():
    written = write(trados('conf="Draft" origin="tm" percent="85"'), "Zwei", "confirmed")
    assert b'<sdl:seg id="1" conf="Translated" origin="interactive"/>' in written


def test_a_standard_state_follows_the_vendors():
    data = first('mq:status="Confirmed"', TEXTS.replace("<target", '<target state="translated"'))
    assert value(write(data, "Eins", "editing"), "//@state") == "needs-review-translation"


def test_a_match_is_the_draft_only_if_it_is_mt():
    def matched(kind):
        before = (
            '<mtc:matches xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0">'
            f'<mtc:match ref="#s" type="{kind}" origin="ours">{TEXTS}</mtc:match></mtc:matches>'
        )
        entry = read(second(content="<source>One</source>", before=before))
        return entry.target, entry.draft, entry.engine

    assert matched("mt") == ("Eins", "Eins", "ours")
    assert matched("tm") == ("", "", "")


def test_the_first_target_names_its_language():
    written = write(second(content="<source>One</source>", root=""), "Eins", "confirmed")
    assert value(written, "/*/@trgLang") == "de"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_score_is_one_note_however_often_it_is_exported(dialect):
    written = write(write(DIALECTS[dialect][0], "Eins", "untouched", 71), "Eins", "untouched", 72)
    notes = etree.fromstring(written).iter("{*}note")
    assert [note.text for note in notes] == ["Emendo confidence: 72"]
