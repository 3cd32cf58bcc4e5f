"""Small inputs of the kinds that have broken other tools."""

import json
from pathlib import Path

from lxml import etree

from editor import formats
from editor.formats import Change, File, Options, tags, tmx

CASES = Path(__file__).parent / "cases"


class Case:
    def __init__(self, number, *languages):
        [path] = CASES.glob(f"{number:02}-*")
        self.name, self.data, self.options = path.name, path.read_bytes(), Options(*languages)
        self.text, self.entries = self.data.decode(errors="replace"), self.read(self.data)

    def read(self, data):
        return formats.read(self.name, data, options=self.options).entries

    def write(self, targets, state="confirmed"):
        changes = {at: Change(target, state) for at, target in targets.items()}
        return formats.write(self.name, self.data, changes, self.options)


def test_changing_a_word_between_tags_changes_only_that_word():
    case = Case(1)
    [entry] = case.entries
    assert tags.readable(entry.source) == "Pour <1/> into the <2>blue</2> jug."
    assert entry.tags == {"1": '<x id="1" equiv-text="&lt;amount&gt;"/>', "2": '<g id="2"></g>'}
    written = case.write({0: entry.target.replace("roten", "blauen")}, "editing")
    assert written == case.data.replace(b"roten", b"blauen")


def test_a_new_target_keeps_what_lies_between_segments():
    case = Case(2)
    assert [entry.source for entry in case.entries] == ["Shut the gate.", "Feed the goats."]
    expected = case.text.replace(
        "</seg-source>",
        '</seg-source><target><g id="1"><mrk mtype="seg" mid="1">Schließ das Tor.</mrk> '
        '<mrk mtype="seg" mid="2">Füttere die Ziegen.</mrk></g></target>',
    ).replace('"/>', '" conf="Translated" origin="interactive"/>')
    assert case.write({0: "Schließ das Tor.", 1: "Füttere die Ziegen."}).decode() == expected


def test_a_locked_memory_match_is_left_alone_beside_an_empty_segment():
    case = Case(3)
    assert [(e.state, e.locked, e.draft) for e in case.entries] == [
        ("confirmed", True, ""),
        ("empty", False, ""),
    ]
    expected = case.text.replace('mid="2"/>', 'mid="2">Falte das Segel.</mrk>').replace(
        '<sdl:seg id="2"/>', '<sdl:seg id="2" conf="Translated" origin="interactive"/>'
    )
    assert case.write({1: "Falte das Segel."}).decode() == expected


def test_units_with_the_same_id_and_source_stay_apart():
    case = Case(4)
    assert [e.target for e in case.read(case.write({1: "Aufmachen"}))] == ["Geöffnet", "Aufmachen"]


def test_a_target_in_cdata_is_literal_text():
    case = Case(6)
    [entry] = case.entries
    assert entry.target == "Salz & <em>Pfeffer</em>"
    assert case.write({0: entry.target}, entry.state) == case.data
    written = case.write({0: "Öl & <em>Essig</em>"})
    assert etree.fromstring(written).findtext(".//{*}target") == "Öl & <em>Essig</em>"


def test_a_memory_in_utf16():
    assert [entry.target for entry in Case(9, "en", "pl").entries] == ["Gruszka jest dojrzała."]


def test_language_codes_match_in_any_case_region_and_order():
    pairs = [entry[:2] for entry in Case(10, "de", "es").entries]
    assert pairs == [("Schließ das Fenster.", "Cierra la ventana.")]
    exported = "".join(tmx.build(pairs, "de", "es")).encode()
    assert etree.fromstring(exported).find("header").get("srclang") == "de"


def test_a_control_character_becomes_a_space_and_a_direction_mark_stays():
    typed = json.loads((CASES / "11-control-character.json").read_bytes())["typed_target"]
    written = etree.fromstring(Case(4).write({0: typed}))
    assert written.findtext(".//{*}target") == "Oberes Fach, linke Seite\u200f"


def test_a_po_file_keeps_its_byte_order_mark():
    case = Case(12)
    assert [entry.target for entry in case.entries] == ["Koszyk"]
    assert case.write({0: "Koszyk"}) == case.data
    assert case.write({0: "Kosz"}) == case.data.replace(b"Koszyk", b"Kosz")


def test_plural_forms_over_several_lines():
    case = Case(14)
    assert [entry.source for entry in case.entries] == ["%d jar\nleft", *["%d jars\nleft"] * 2]
    assert case.entries[2].target == "Zostało\n%d słoików"
    assert all("Context: pantry" in entry.note for entry in case.entries)
    assert case.write({2: "Zostało\n%d słojów"}).decode() == case.text.replace("słoików", "słojów")


def test_all_of_a_subtitle_file_but_its_text_is_kept():
    case = Case(15)
    assert [(tags.plain(e.source), e.timing) for e in case.entries] == [
        ("Mind the step.", (1, 2.5)),
        ("This way out.", (5, 6)),
    ]
    changes = {0: f"{tags.standalone(1)}Vorsicht, Stufe.", 1: "Zum Ausgang."}
    expected = case.text.replace("Mind the step.", "Vorsicht, Stufe.")
    assert case.write(changes).decode() == expected.replace("This way out.", "Zum Ausgang.")
    case.options = Options(translations=[File("de.vtt", case.write(changes))])
    assert [entry.draft for entry in case.read(case.data)] == list(changes.values())
