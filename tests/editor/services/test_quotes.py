"""Quotes, reports, and the pace behind their hours."""

import io
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from editor import spreadsheets
from editor.errors import RefusedError
from editor.languages import Pair
from editor.services import pace, projects, quotes, reports, scoring_queue, thresholds, workload
from scoring.pace import ASSUMED
from tests.editor.conftest import column, different_sources

RATES = dict.fromkeys(workload.Kind.values, Decimal(1)) | {"repetition": Decimal("0.125")}


def test_each_word_is_quoted_once_as_its_kind(cast, project, table, save):
    save(table(("Ușa e mare.", "The door is big.")), 0, "The door is large.", "confirm")
    thresholds.set_directly(cast.manager, project, 0, 0)
    table(
        ("Da.", "Yes."),
        ("Da.", "Yes."),
        ("Ușa e mare.", "Big."),
        ("Are 5.", "He has 6."),
        ("Nu.", ""),
    )
    quotes.set_rates(cast.manager, project, "EUR", RATES)
    lines = quotes.lines(quotes.current(cast.manager, project))
    assert {line.kind: (line.words, str(line.cost)) for line in lines if line.words} == {
        "repetition": (1, "0.13"),
        "match": (3, "3.00"),
        "ready": (1, "1.00"),
        "edit": (2, "2.00"),
        "unscored": (1, "1.00"),
        "": (8, "7.13"),
    }


def test_a_saved_quote_never_changes_and_needs_every_score(cast, project, document):
    before = quotes.lines(quotes.save(cast.manager, project))
    thresholds.set_directly(cast.manager, project, 100, 100)
    quotes.set_rates(cast.manager, project, "EUR", RATES)
    assert quotes.lines(project.quotes.get()) == before
    scoring_queue.requeue(project.scope)
    with pytest.raises(RefusedError, match="waiting for a score"):
        quotes.save(cast.manager, project)


def test_rates_carry_over_to_the_same_clients_next_project_only(cast, project):
    quotes.set_rates(cast.manager, project, "EUR", RATES)
    same, other = (projects.create(cast.admin, "B", f"Client {n}", Pair("ro", "en")) for n in "AB")
    assert workload.rates(same) == (RATES, "EUR")
    assert workload.priced(other) is None


def test_time_is_learnt_and_the_report_keeps_what_was_predicted_before(project, table, save, work):
    document = table(*[(source, "Yes.") for source in different_sources(30)])
    hter = [1 - confidence / 100 for confidence in column(document, "confidence")]
    for position in range(30):
        assert not pace.of(project.scope).measured
        save(document, position, "No.", "confirm", seconds=6)
        work()
    assert pace.of(project.scope).seconds(1, 2, None) == pytest.approx(6)
    report = reports.of(project)
    assumed = sum(ASSUMED.seconds(1, 2, each) for each in hter) / 60
    expected = (30, 60, sum(hter) / 30, 0.5, assumed, 3)
    assert report["Document"][0][1:] == report["Engine"][0][1:] == pytest.approx(expected)
    assert sum(line.segments for line in report["Lane"]) == 30


def test_names_stay_text_in_a_spreadsheet(project, add_document, save, work):
    save(add_document("source,mt,engine\nDa.,Yes.,=1+\a1\n", "=A1.csv"), 0, "No.", "confirm")
    work()
    sheet = reports.sheet(project)
    names = load_workbook(io.BytesIO(spreadsheets.as_xlsx(sheet))).active["B"]
    assert {cell.data_type for cell in names} == {"s"}
    assert {"=A1.csv", "=1+ 1"} <= {cell.value for cell in names}
    assert "Document,'=A1.csv,1," in spreadsheets.as_csv(sheet).decode()
