import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.checks import CHECKS, Subject, run
from editor.formats.tags import closing, opening, standalone

BOLD, END, BREAK = opening(1), closing(1), standalone(2)
TAGGED = f"Pour {BOLD}1,000.5{END} ml.{BREAK}"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (TAGGED, f"{BREAK}Gieße {BOLD}1.000,5{END} ml."),
        ("3.14", "3.14"),
        ("https://example.com/a?b=1", "https://example.com/a?b=1"),
        ("{0}: {name}", "{0}: {name}"),
        ("%s of %s", "%2$s から %1$s"),
        ("Save 50% soon!", "Spare bald 50 %!"),
        ("Is it 5?", "¿Son 5?"),
        ("Where is it?", "Πού είναι;"),
        ('He said "no."', "Er sagte „nein“."),
        ("It costs 25.", "يكلف ٢٥."),
        ("It is here.", "อยู่ที่นี่"),
        ("Really?", "Vraiment\u202f?"),
        ("See www.example.com.", "参见www.example.com。"),
    ],
)
def test_a_right_translation_passes_every_check(source, target):
    assert run(Subject(source, target)) == []


FAULTS = [
    (TAGGED, f"{BOLD} {END}", "empty", "is empty"),
    (TAGGED, TAGGED.upper(), "untranslated", "same as the source"),
    (
        TAGGED,
        f"Gieße {BOLD}1.000,6{END} ml.{BREAK}",
        "numbers",
        "1000.5, but the translation has 1000.6",
    ),
    (TAGGED, f"Gieße {BOLD}1.000,5{END} ml.", "tags", "Missing tags: <2/>"),
    (TAGGED, f"Gieße {BOLD}1.000,5{END} ml.{BREAK}{BREAK}", "tags", "Extra tags: <2/>"),
    (TAGGED, f"Gieße {END}1.000,5{BOLD} ml.{BREAK}", "tags", "wrong order"),
    ("At -18 degrees", "Bei 18 Grad", "numbers", "has -18"),
    ("Five days", "5 Tage", "added_numbers", "adds a number: 5"),
    ("Hello, %1$s", "Hallo", "placeholders", "Missing placeholders: %1$s"),
    ("Hello", "Hallo {{ name }}", "placeholders", "Extra placeholders: {{ name }}"),
    ("Write to a@example.com", "Schreib uns", "urls", "a@example.com is missing"),
    ("Stop?", "Halt.", "punctuation", "a question mark, and the translation with a full stop"),
    ("Stop now", "Jetzt  halt", "spacing", "two spaces"),
    ("Stop, now", "Halt , jetzt", "spacing", "before a comma"),
    ("Total ", "Summe", "spacing", "Only the source ends"),
    ("One\ntwo", "Eins zwei", "spacing", "Line breaks"),
]


@pytest.mark.parametrize(("source", "target", "name", "message"), FAULTS)
def test_each_fault_fails_its_own_check(source, target, name, message):
    (finding,) = run(Subject(source, target))
    assert (finding.check, finding.hard) == (name, CHECKS[name].hard)
    assert message in finding.message


def test_a_length_limit_counts_characters_without_tags():
    assert run(Subject(f"{BOLD}Hi{END}", f"{BOLD}Hey😀{END}", max_length=4)) == []
    assert "has 5 characters" in run(Subject("Hi", "Hallo", max_length=4))[0].message


def test_another_translation_of_the_source_is_inconsistent():
    assert run(Subject("Yes", "Ja", translations={"Ja": 0})) == []
    assert "Segment 8 " in run(Subject("Yes", "Ja", translations={"Ja": 0, "Doch": 7}))[0].message


@given(st.lists(st.text(min_size=1) | st.sampled_from([BREAK, "1,5", "%s", " ", "\n"]), min_size=1))
def test_a_copy_of_the_source_can_only_be_untranslated(parts):
    text = "".join(parts)
    assert {finding.check for finding in run(Subject(text, text))} <= {"untranslated", "empty"}
