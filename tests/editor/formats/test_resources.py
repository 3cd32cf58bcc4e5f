"""Memories and glossaries."""

from itertools import permutations

import pytest

from editor import formats
from editor.formats import Change, FormatError, Options, tags, termbase, tmx
from editor.formats.termbase import Term
from editor.languages import Pair

PAIR = Pair("en", "de")


def memory(pairs):
    return "".join(tmx.build(pairs, *PAIR)).encode()


def test_a_memory_keeps_its_text_and_tags():
    one, two = f"{tags.opening(1)}<a> & b{tags.closing(1)}", tags.standalone(2)
    pairs = [(one + two, f"{two}\r\n{one}")]
    [entry] = formats.read("a.tmx", memory(pairs)).entries
    assert (entry.source, entry.target, entry.state) == (*pairs[0], "confirmed")


def test_a_memory_in_other_languages_names_them():
    with pytest.raises(FormatError, match=r"both en and fr.*languages are de, en"):
        formats.read("a.tmx", memory([("One", "Eins")]), options=Options("en", "fr"))


@pytest.mark.parametrize("target", ["", '<tuv xml:lang="de" creationid="MT!"><seg/></tuv>'])
@pytest.mark.parametrize("states", [*permutations(["untouched", "editing", "confirmed"])])
def test_a_memory_keeps_mt_and_unconfirmed_edits_apart_from_confirmed_text(target, states):
    source = '<tuv xml:lang="en"><seg>One</seg></tuv>'
    data = f"<tmx><body><tu>{source}{target}</tu></body></tmx>".encode()
    for state in states:
        data = formats.write("a.tmx", data, {0: Change("Eins", state)}, Options(*PAIR))
        assert formats.read("a.tmx", data).entries[0].state == state


def test_a_glossary_survives_tbx():
    terms = [Term("R&D", "F&E", False, "A <note>"), Term("", "Handy", True, "")]
    assert termbase.read("a.tbx", termbase.as_tbx(terms, PAIR), PAIR) == terms


def test_a_glossary_as_a_table():
    text = "English;German;Status;Note\ngate;Tor;;Of a farm\ngate;Gatter;Deprecated;\ngoat;;;\n"
    assert termbase.read("a.csv", text.encode(), PAIR) == [
        Term("gate", "Tor", False, "Of a farm"),
        Term("gate", "Gatter", True, ""),
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", b"en,fr\ngate,porte", "English to French, but English to German"),
        ("a.csv", b"source\ngate", "no term with a translation"),
        ("a.tbx", b"<tmx/>", "not TBX"),
        ("a.tbx", b"", "is empty"),
    ],
)
def test_glossaries_that_are_refused(name, data, message):
    with pytest.raises(FormatError, match=message):
        termbase.read(name, data, PAIR)
