import pytest

from editor.checks import CHECKS, failures
from editor.formats.tags import closing, opening, standalone

BOLD, END, BREAK = opening(1), closing(1), standalone(2)
SOURCE = f"Pour {BOLD}1,000.5{END} ml.{BREAK}"


@pytest.mark.parametrize("check", CHECKS.values())
def test_a_right_translation_passes_every_check(check):
    assert check(SOURCE, f"{BREAK}Gieße {BOLD}1.000,5{END} ml.") is None


@pytest.mark.parametrize(
    ("target", "name", "message"),
    [
        (f"{BOLD} {END}", "empty", "is empty"),
        (SOURCE.upper(), "untranslated", "same as the source"),
        (f"Gieße {BOLD}1.000,6{END} ml.{BREAK}", "numbers", ": 5."),
        (f"Gieße {BOLD}1.000,5{END} ml.", "tags", "Missing tags: <2/>"),
        (f"Gieße {BOLD}1.000,5{END} ml.{BREAK}{BREAK}", "tags", "Extra tags: <2/>"),
        (f"Gieße {END}1.000,5{BOLD} ml.{BREAK}", "tags", "wrong order"),
    ],
)
def test_each_fault_fails_its_own_check(target, name, message):
    found = failures(SOURCE, target)
    assert list(found) == [name]
    assert message in found[name]


def test_a_number_alone_needs_no_translating():
    assert failures("3.14", "3.14") == {}
