"""The three ways to set the lanes, and auto-approval, on the sample project."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import new_project, open_document, settle, tab
from tests.browser.test_accessibility import violations

READY_FROM = "Lowest confidence of the ready lane"


@pytest.fixture
def lanes(site, page):
    page.goto(site.url)
    page.get_by_role("button", name="Open the sample project").or_(
        page.get_by_role("link", name="Sample project")
    ).click()
    tab(page, "Lanes")
    settle(page)
    return page


def cell(page, lane, column):
    return page.locator(f"tr[data-lane='{lane}'] td").nth(column)


def save(page):
    page.get_by_role("button", name="Save lanes").click()
    expect(page.get_by_text("Lanes saved.")).to_be_visible()


def test_by_confidence_every_picture_follows_the_handles(lanes):
    page, dot = lanes, lanes.locator("#ter circle")
    page.get_by_label(READY_FROM).fill("70")
    lowest_above = page.locator("#either-side [data-lane=ready] .badge").first
    expect(lowest_above).to_have_text(re.compile(r"^7\d$"))
    expect(page.locator("#saving")).to_contain_text(re.compile(r"expect \d+ .* \(\d+ to \d+\)"))
    expect(page.locator("#ter polyline")).to_have_count(3)
    before = float(dot.get_attribute("cx")), page.locator("#figures").inner_text()
    assert violations(page) == []

    page.get_by_label(READY_FROM).fill("100")
    assert float(dot.get_attribute("cx")) > before[0]
    assert page.locator("#figures").inner_text() != before[1]
    track = page.locator(".two-handles").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 12)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"] + 12)
    page.mouse.up()
    expect(cell(page, "retranslate", 0)).to_have_text("below 100")
    assert int(cell(page, "retranslate", 1).inner_text()) > 70

    save(page)
    tab(page, "Documents")
    open_document(page, "wikipedia.tsv")
    expect(page.locator(".row[data-lane=retranslate]").first).to_be_visible()
    expect(page.locator(".row[data-lane=edit]")).to_have_count(0)


def test_by_budget_the_work_fits_in_words_or_hours(lanes):
    page, verdict = lanes, lanes.locator("#budget-verdict")
    page.get_by_label("By budget").check()
    page.get_by_label("Budget", exact=True).fill("0")
    expect(verdict).to_contain_text("too little")
    expect(page.get_by_role("button", name="Save lanes")).to_be_disabled()
    page.get_by_label("Budget", exact=True).fill("75")
    assert 60 <= int(re.search(r"(\d+)% of the words", verdict.inner_text())[1]) <= 75

    page.get_by_label("Unit of the budget").select_option("hours")
    page.get_by_label("Budget", exact=True).fill("1.4")
    below, minutes = re.search(r"below (\d+).* or (\d+) min", verdict.inner_text()).groups()
    assert 60 <= int(minutes) <= 84
    save(page)
    expect(page.get_by_label(READY_FROM)).to_have_value(below)


def test_by_promise_then_approval_is_previewed_logged_and_taken_back(lanes):
    page, verdict = lanes, lanes.locator("#promise-verdict")
    page.get_by_label("By promise").check()
    expect(page.get_by_text("does not guarantee the meaning")).to_be_visible()
    page.get_by_label("Promised rate").select_option("20")
    page.get_by_label("Light edit").select_option("5")
    expect(verdict).to_contain_text("Nothing can be approved at that rate")
    page.get_by_label("Promised rate").select_option("3")
    page.get_by_label("Light edit").select_option("30")
    threshold = re.search(r"confidence of (\d+) or more", verdict.inner_text())[1]
    save(page)
    expect(verdict).to_contain_text(f"in force, from a confidence of {threshold}.")

    page.get_by_role("link", name="Preview auto-approval").click()
    expect(page.locator("#state")).to_contain_text(re.compile(r"approves .*\d+ segments"))
    page.get_by_role("button", name="Turn on auto-approval").click()
    expect(page.locator("#log")).to_contain_text(re.compile(r"Approved \d+ in wikipedia.tsv"))
    settle(page)
    assert violations(page) == []
    page.locator("#approved").get_by_role("link", name="wikipedia.tsv").click()
    page.get_by_label("State").select_option("auto-approved")
    expect(page.locator(".row .flags").first).to_have_text("Auto-approved")

    page.go_back()
    page.get_by_role("button", name="Take all back").click()
    expect(page.locator("#state")).to_contain_text("Auto-approval is off")
    expect(page.locator("#approved")).to_be_hidden()


def test_a_new_client_is_told_how_many_labels_a_promise_needs(site, page):
    new_project(page, site.url)
    tab(page, "Lanes")
    page.get_by_label("By promise").check()
    expect(page.locator("#promise-verdict")).to_contain_text(re.compile(r"0 so far, and about \d+"))
    expect(page.get_by_role("button", name="Save lanes")).to_be_disabled()
    expect(page.get_by_role("button", name="Hide their drafts")).to_have_count(0)
