from editor.languages import Pair
from editor.models import Label
from editor.services import documents, exporting, grid, memory, projects, thresholds
from tests.editor.conftest import column

OPEN, SHUT = "Deschideți ușa din față încet.", "Închideți ușa din față încet."


def matches(document, position):
    found = memory.matches(document.project.scope, document.segments.get(position=position))
    return [(match.percent, match.entry.target) for match in found]


def test_matches_are_confirmed_translations_of_like_sources(table, save):
    document = table((OPEN, "a"), (OPEN.upper(), "b"), (SHUT, "c"), ("Altceva.", "d"))
    save(document, 0, "Open the door.")
    assert matches(document, 1) == []
    save(document, 0, "Open the door.", "confirm")
    assert [matches(document, at) for at in range(4)] == [
        [],
        [(99, "Open the door.")],
        [(90, "Open the door.")],
        [],
    ]
    save(document, 0, "Open the")
    assert matches(document, 1) == []


def test_an_exact_match_is_filled_in_ahead_of_mt_and_is_no_label(cast, project, table, save):
    save(table((OPEN, "Open it.")), 0, "Open the door.", "confirm")
    document = table((OPEN, "Open it."), (OPEN, ""), (SHUT, "Shut it."))
    thresholds.set_directly(cast.manager, project, 100, 100)
    assert column(document, "target") == ["Open the door.", "Open the door.", "Shut it."]
    (row,) = grid.rows(document, [0])
    assert (row["flags"], row["lane"], row["state"]) == ("match", "ready", "untouched")
    assert exporting.export(document).data.count(b"Open the door.") == 2
    assert document.pk not in documents.worked_on(project)
    save(document, 0, "Open the door.", "confirm")
    assert not Label.objects.filter(segment__document=document).exists()


def test_a_match_never_replaces_a_translation_that_came_with_the_file(table, add_document, save):
    save(table((OPEN, "a")), 0, "Open the door.", "confirm")
    assert column(add_document(f"source\tmt\tpe\n{OPEN}\ta\tOpen up.\n"), "target") == ["Open up."]


def test_concordance_searches_both_sides_in_any_case(project, table, save):
    save(table((SHUT, "a")), 0, "Shut the door.", "confirm")
    found = [
        len(memory.concordance(project.scope, q)) for q in ("ÎNCHIDEȚI", "the  DOOR", "%", " ")
    ]
    assert found == [1, 1, 0, 0]


def test_the_memory_stops_at_the_clients_border(cast, table, save):
    save(table((OPEN, "a")), 0, "Open the door.", "confirm")
    other = projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))
    document = table((OPEN, "Open it."), to=other)
    assert (column(document, "target"), matches(document, 0)) == (["Open it."], [])
    assert memory.concordance(other.scope, "door") == []
