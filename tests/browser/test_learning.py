"""Learning from edits, as a translator and an admin meet it."""

from playwright.sync_api import expect

from tests.browser.steps import (
    expect_saved,
    new_project,
    open_document,
    open_training,
    press,
    rewrite,
    row,
    target,
    upload,
    violations,
)
from tests.conftest import SAMPLE

FOLDERS = (
    "source\tmt\nDeschide dosarul.\tOpen the folder.\nUn dosar e plin.\tA folder is full.\n"
    "Dosar gol, dosar nou.\tFolder empty, new folder here.\n"
)


def test_a_correction_made_twice_is_marked_and_one_key_applies_it(edit, page):
    edit(FOLDERS)
    for text in ("Open the directory.", "A directory is full."):
        rewrite(page, text)
        press(page, "Control+Enter")
    hints = row(page, 2).locator(".hint")
    expect(hints).to_contain_text(["Changed to “Directory” 2 times.", "“directory” 2 times."])
    assert violations(page) == []
    press(page, "Control+l")
    expect(target(page, 2)).to_have_text("Directory empty, new folder here.")
    hints.get_by_role("button", name="Apply").click()
    expect(target(page, 2)).to_have_text("Directory empty, new directory here.")
    expect(hints).to_have_count(0)
    expect_saved(page)


def test_new_scores_move_no_row_until_the_translator_asks(
    site, page, new_page, admin_login, past_work
):
    client = new_project(page, site.url)
    upload(page, "wikipedia.tsv", (SAMPLE / "wikipedia.tsv").read_bytes())
    open_document(page, "wikipedia.tsv")
    page.get_by_label("Order").select_option("worst")
    page.locator(".row .target").nth(1).click()
    listed, badge = page.locator(".row .position"), page.locator(".row.active .badge")
    order, opened_with = listed.all_inner_texts()[:8], badge.inner_text()

    open_training(admin := new_page(admin_login), site, client, "Data")
    upload(admin, "past.tsv", past_work.read_bytes())
    expect(page.locator("#notice")).not_to_contain_text("calibrated")
    site.wait_for("select count(*) = 0 from editor_segment where queue_rank is not null")
    expect(page.get_by_role("button", name="List again")).to_be_visible()
    page.wait_for_event("response", lambda reply: "outline" in reply.url)
    assert (listed.all_inner_texts()[:8], badge.inner_text()) == (order, opened_with)

    page.get_by_role("button", name="List again").click()
    expect(page.get_by_role("button", name="List again")).to_be_hidden()
    assert listed.all_inner_texts()[:8] != order


def test_an_admin_cancels_compares_promotes_and_rolls_back(site, page, past_work):
    open_training(page, site, client := new_project(page, site.url), "Data")
    lines = past_work.read_bytes().splitlines(keepends=True)
    upload(page, "past.tsv", b"".join([*lines[:200], lines[1].upper()]))
    expect(page.locator("#uploads")).to_contain_text("200 added")
    found = violations(page)
    page.get_by_role("link", name="Read, exclude or download").click()
    page.get_by_role("button", name="Exclude", exact=True).nth(1).click()
    expect(page.get_by_role("status")).to_have_text("1 label is excluded from learning.")
    found += violations(page)

    open_training(page, site, client)
    page.get_by_role("checkbox", name="classic").check()
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator("#version")).to_contain_text("Fitting")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("It was cancelled.")).to_be_visible()

    open_training(page, site, client)
    found += violations(page)
    page.get_by_role("checkbox", name="classic").uncheck()
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("heading", name="The worst misses")).to_be_visible()
    found += violations(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    page.get_by_role("link", name="Near-duplicates").click()
    expect(page.locator(".texts tbody tr")).to_have_count(1)
    page.go_back()
    page.get_by_role("button", name="Promote").click()
    page.get_by_role("button", name="Roll back to the base model").click()
    expect(page.get_by_role("status")).to_contain_text("The base model is live.")

    page.get_by_label("A downloaded version").set_input_files(download.value.path())
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.locator("#version")).to_contain_text("labels elsewhere")
    assert found == []
