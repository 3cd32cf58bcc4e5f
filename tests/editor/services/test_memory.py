import random

import pytest
from django.core.files.base import ContentFile
from rapidfuzz.distance import Levenshtein

from editor.languages import Pair
from editor.models import Label, Segment
from editor.services import (
    documents,
    exporting,
    grid,
    memory,
    memory_files,
    memory_index,
    projects,
    thresholds,
)
from editor.texts import folded
from tests.conftest import SAMPLE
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


@pytest.fixture
def remember(cast, project, work, monkeypatch):
    """Uploads pairs, into an index whose blocks and shortlists are small."""
    monkeypatch.setattr(memory_index, "_BLOCK", 64)
    monkeypatch.setattr(memory, "_SHORTLISTS", (20, 200))
    monkeypatch.setattr(memory, "_READ_AT_ONCE", 7)
    monkeypatch.setattr(memory, "_MOST_READS", 3)

    def upload(pairs):
        text = "".join(f"{source}\t{target}\n" for source, target in [("source", "target"), *pairs])
        found = memory_files.upload(cast.manager, project, ContentFile(text.encode(), "a.tsv"))
        work()
        found.refresh_from_db()
        return found

    return upload


def best(project, source):
    found = memory.matches(project.scope, Segment(pk=0, source=source))
    return [match.entry.target for match in found]


def test_the_index_finds_what_a_full_scan_finds(project, remember):
    lines = (SAMPLE / "past-post-edits.tsv").read_text("utf-8").splitlines()[1:]
    pairs, lots = [line.split("\t")[::2] for line in lines], random.Random(0)
    remember(pairs[:100])
    assert best(project, pairs[100][0]) == []
    remember(pairs[100:])
    stored = list(memory.entries(project.scope).order_by("-pk"))
    for entry in lots.sample(stored, 30):
        source = "".join("x" if lots.random() < 0.15 else sign for sign in entry.source)
        likest = max(stored, key=lambda e: Levenshtein.normalized_similarity(e.source, source))
        assert best(project, source)[0] == likest.target
        for word in (lots.choice(entry.source.split()), entry.target[3:9]):
            holding = [e for e in stored if folded(word) in f"{e.folded_source}|{e.folded_target}"]
            assert memory.concordance(project.scope, word) == holding[: memory.MOST_FOUND]


def test_one_source_with_many_entries_does_not_crowd_out_the_next(
    cast, project, table, save, remember
):
    remember([(SHUT, "Shut it.")])
    for _ in range(3):
        document = table(*[(OPEN, "a")] * 10)
        for position in range(10):
            save(document, position, "Open it.", "confirm", basis="scratch")
    assert best(project, OPEN) == ["Open it.", "Shut it."]


def test_a_removed_upload_leaves_the_index(cast, project, remember):
    remember([(SHUT, "Shut it.")])
    upload = remember([(f"{OPEN} {n}", "Open it.") for n in range(300)])
    assert best(project, OPEN) == ["Open it."] * 3
    memory_files.remove(cast.manager, project, upload)
    assert best(project, OPEN) == ["Shut it."]
