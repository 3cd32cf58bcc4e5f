"""Marks, filters, the diff, audits and hidden drafts."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import (
    append,
    document_id,
    expect_listed,
    expect_open,
    expect_saved,
    export,
    press,
    rewrite,
    row,
    target,
)
from tests.conftest import SAMPLE

MIXED = (
    "source\tmt\nBună ziua.\tGood day.\n"
    "Ușa are 5 chei.\tBanana banana of.\nMulțumesc.\tThank you.\n"
)


def sample(lines):
    return "".join((SAMPLE / "wikipedia.tsv").read_text("utf-8").splitlines(True)[: lines + 1])


def set_confidences(site, page, *confidences):
    for position, confidence in enumerate(confidences):
        band = "ready" if confidence >= 90 else "edit" if confidence >= 50 else "retranslate"
        site.sql(
            "update editor_segment set confidence = ?, band = ? "
            "where document_id = ? and position = ?",
            *(confidence, band, document_id(page), position),
        )
    page.reload()


def test_the_model_marks_a_few_words_and_each_person_chooses_how_many(edit):
    page = edit(sample(8))
    marks = page.get_by_label("Word marks")
    expect(page.locator(".row .mark").first).to_have_attribute("title", re.compile("likely"))
    assert max(row(page, at).locator(".mark").count() for at in range(6)) <= 4
    with page.expect_response("**/marks/"):
        marks.select_option("off")
    page.reload()
    expect_open(page, 0)
    expect(page.locator(".row .mark")).to_have_count(0)
    with page.expect_response("**/marks/"):
        marks.select_option("some")


def test_a_mark_follows_its_word_and_goes_when_the_word_is_edited(edit, site):
    page = edit("source\tmt\nO ușă roșie mare.\t😀 big red door\n")
    words = [[0, 1, 0], [2, 5, 0.9], [6, 9, 0.6], [10, 14, 0.1]]
    site.sql(
        "update editor_estimate set words = ?, gaps = ? "
        "where id = (select max(id) from editor_estimate)",
        *(json.dumps(words), json.dumps([0, 0, 0, 0.7, 0])),
    )
    page.reload()
    strong, weak, gap = (
        page.locator(f".row .mark.{kind}") for kind in ("strong", "weak", "gap-before")
    )
    expect_open(page, 0)
    page.keyboard.type("A very ")
    for mark, word in ((strong, "big"), (weak, "red"), (gap, "door")):
        expect(mark).to_have_text(word)
    press(page, "End", *["ArrowLeft"] * 4)
    page.keyboard.type("oak ")
    expect(gap).to_have_count(0)
    press(page, *["ArrowLeft"] * 5, "s")
    expect(weak).to_have_count(0)
    expect(strong).to_have_text("big")


def test_filters_order_and_the_next_risky_segment(edit, site):
    set_confidences(site, page := edit(MIXED), 95, 20, 70)
    page.get_by_label("Order").select_option("worst")
    expect_listed(page, 1, 2, 0)
    page.get_by_label("Order").select_option("")
    for label, choice, listed in (("Lane", "Edit", 2), ("Failed check", "Any failed check", 1)):
        page.get_by_label(label, exact=True).select_option(label=choice)
        expect_listed(page, listed)
        page.locator("#listed").get_by_role("button", name="Show all").click()
    press(page, "Control+f")
    page.keyboard.type("MULȚU")
    press(page, "Enter")
    expect_open(page, 2)
    expect_listed(page, 2)
    page.locator("#listed").get_by_role("button", name="Show all").click()
    press(page, "Control+j")
    expect_open(page, 1)


def test_a_row_stays_listed_after_an_edit_takes_it_out_of_the_filter(edit):
    page = edit()
    page.get_by_label("State").select_option("to-do")
    press(page, "Escape", "Control+Enter")
    expect(page.locator("#confirmed")).to_have_text("1 of 3 confirmed")
    expect(page.locator("#time-left")).to_have_text("perhaps 1 min left")
    page.wait_for_event("response", lambda response: "outline" in response.url)
    expect_listed(page, 0, 1, 2)
    page.get_by_label("State").select_option("confirmed")
    expect_listed(page, 0)


def test_the_diff_is_live_and_one_key_restores_the_draft(edit):
    rewrite(page := edit(MIXED), "Good morning.")
    expect(row(page, 0).locator(".changes del")).to_have_text("day")
    expect(row(page, 0).locator(".changes ins")).to_have_text("morning")
    press(page, "Control+d")
    expect(target(page, 0)).to_have_text("Good day.")
    expect(row(page, 0).locator(".changes")).to_have_count(0)
    press(page, "Control+z")
    expect(target(page, 0)).to_have_text("Good morning.")


def test_an_audit_gives_nothing_away_and_takes_a_serious_error(edit, site):
    set_confidences(site, page := edit(MIXED, audits=100), 95, 20, 70)
    expect(page.locator(".row .badge")).to_have_text(["Audit"] * 3)
    expect(page.locator(".row .mark")).to_have_count(0)
    page.get_by_label("Order").select_option("worst")
    expect_listed(page, 0, 1, 2)
    press(page, "Control+e")
    expect(row(page, 0).locator(".flags")).to_have_text("Serious error")
    for lane in ("ready", "edit", "retranslate"):
        page.get_by_label("Lane", exact=True).select_option(lane)
        expect_listed(page)


def test_a_hidden_draft_starts_empty_and_one_key_brings_it_back(edit, site):
    page = edit(MIXED)
    site.sql(
        "update editor_project set hide_drafts = 1 where id = (select max(id) from editor_project)"
    )
    set_confidences(site, page, 20, 20, 20)
    expect(row(page, 0)).to_contain_text("The draft is hidden.")
    append(page, "Hello.")
    press(page, "Control+Enter", "Control+d")
    expect(target(page, 1)).to_have_text("Banana banana of.")
    press(page, "Control+Enter")
    expect_saved(page)
    expect(target(page, 2)).to_be_empty()
    labels = (
        "select draft from editor_label, editor_segment s on s.id = segment_id and document_id = ?"
    )
    assert site.sql(labels, document_id(page)) == [("Banana banana of.",)]
    assert export(page) == MIXED.replace("Good day", "Hello")
