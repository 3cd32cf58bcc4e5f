import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.checks import Subject, run
from editor.checks.glossary import Glossary, Term
from editor.formats.tags import closing, opening

GLOSSARY = Glossary(
    [
        Term("printer", "Drucker"),
        Term("power", "Leistung"),
        Term("power", "Strom"),
        Term("power supply", "Netzteil"),
        Term("car", "Wagen", forbidden=True),
        Term("", "Handy", forbidden=True),
        Term("", "Konto", forbidden=True),
        Term("user account", "lokales Konto"),
    ]
)


@pytest.mark.parametrize(
    ("source", "target", "messages"),
    [
        ("Two PRINTERS", "Zwei Laserdruckern", []),
        ("The printer", "Das Gerät", ["Translate “printer” as “Drucker”."]),
        ("A sprinter", "Ein Läufer", []),
        ("More power", "Mehr Strom", []),
        ("More power", "Mehr Kraft", ["Translate “power” as “Leistung” or “Strom”."]),
        ("Power supplies", "Netzteile", []),
        (f"Power {opening(1)}supply{closing(1)}", f"{opening(1)}Netzteil{closing(1)}", []),
        ("Cars", "Die Wagen", ["“Wagen” is a forbidden term."]),
        ("A cart", "Ein Wagen", []),
        ("Phones", "Handys", ["“Handy” is a forbidden term."]),
        ("A user account", "Ein lokales Konto", []),
    ],
)
def test_required_and_forbidden_terms(source, target, messages):
    assert [finding.message for finding in run(Subject(source, target, GLOSSARY))] == messages


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("машина", "В новой машине", "машине"),
        ("οδός", "ΤΗΣ ΟΔΌΣ", "ΟΔΌΣ"),
        ("打印机", "打开打印机。", "打印机"),
        ("프린터", "프린터를 켜세요", "프린터"),
        ("طابعة", "شغل الطابعة", "طابعة"),
        ("café", "Two cafe\u0301s", "cafe\u0301s"),
        ("güç kaynağı", "GÜÇ KAYNAĞI", "GÜÇ KAYNAĞI"),
        ("ana işlem", "Ana İşlem", "Ana İşlem"),
        ("işlem", "İşlem", "İşlem"),
        ("veri tabanı", "VERİ TABANI", "VERİ TABANI"),
        ("file", "Open the ﬁle.", "ﬁle"),
        ("data flow", "The data ﬂow.", "data ﬂow"),
        ("Straße", "DIE STRASSE", "STRASSE"),
        ("C++", "In C++.", "C++"),
    ],
)
def test_terms_are_found_in_any_script(term, text, found):
    (hit,) = Glossary([Term(term, "x")]).in_source(text)
    assert text[hit.start : hit.end] == found


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8))
def test_a_term_is_found_in_itself(term):
    assert Glossary([Term(term, "x")]).in_source(f"Put {term} here")
