"""Running a project: uploads, assignments, quotes, reports, archiving and deleting."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.steps import (
    TABLE,
    expect_listed,
    expect_open,
    expect_saved,
    invite,
    join,
    new_project,
    press,
    rewrite,
    settle,
    tab,
    target,
    upload,
)


def test_a_bad_file_is_explained_and_can_be_removed(site, page):
    new_project(page, site.url)
    upload(page, "broken.xlf", b'<xliff version="1.2">\n<file>\n</xliff>')
    expect(page.get_by_role("alert")).to_contain_text("Line 3:")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#documents")).to_contain_text("Upload XLIFF")


def test_an_assigned_range_is_on_its_persons_list_and_opens_there(site, page, new_page):
    new_project(page, site.url)
    upload(page, "file.tsv", TABLE.encode())
    settle(page)
    join(translator := new_page(), invite(page, "translator"), "assignee")
    page.reload()
    page.get_by_label("Person").select_option(label="assignee (translator)")
    page.get_by_label("First segment").fill("2")
    page.get_by_label("Due").fill("2020-01-31")
    page.get_by_role("button", name="Assign").click()
    expect(page.locator("#assignments")).to_contain_text("Overdue")

    translator.goto(site.url)
    expect(translator.locator("#work")).to_contain_text("31 Jan 2020")
    translator.get_by_role("link", name="Translate file.tsv").click()
    expect_listed(translator, 1, 2)
    expect_open(translator, 1)
    press(translator, "Control+Enter", "Control+Enter")
    expect_saved(translator)
    page.reload()
    expect(page.locator("#assignments")).to_contain_text("0 words left")
    expect(page.locator("#assignments")).not_to_contain_text("Overdue")


def test_a_quote_before_the_work_and_a_report_after_it(site, edit):
    page = edit(TABLE + "Unu.\tOne.\n")
    editor = page.url
    page.get_by_role("link", name="Handbook").click()
    tab(page, "Quote")
    expect(page.get_by_text("Time is assumed")).to_be_visible()
    for kind, price in {"Repetition": "0.5", "Ready": "2", "Edit": "2", "Retranslate": "2"}.items():
        page.get_by_label(f"Price of a word: {kind}").fill(price)
    page.get_by_label("Currency").fill("EUR")
    page.get_by_role("button", name="Save as a quote").click()
    expect(page.locator("#saved")).to_contain_text("6.50 EUR")
    with page.expect_download() as download:
        page.get_by_role("link", name="XLSX").click()
    with download.value.path().open("rb") as file:
        *_, total = load_workbook(file).active.values
    assert (total[:3], total[-1]) == (("Total", 4, 4), 6.5)

    page.goto(editor)
    expect_open(page, 0)
    rewrite(page, "Single.")
    press(page, "Control+Enter")
    expect_saved(page)
    site.wait_for("select not exists (select 1 from editor_label where hter is null)")
    page.get_by_role("link", name="Handbook").click()
    tab(page, "Report")
    expect(page.get_by_role("row", name="file.tsv")).to_contain_text("50%")


def test_a_replaced_document_offers_no_changes(edit):
    page = edit()
    page.get_by_role("link", name="Handbook").click()
    page.get_by_role("link", name="More").click()
    upload(page, "newer.tsv", TABLE.encode())
    page.get_by_role("link", name="Read it").click()
    expect_open(page, 0)
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    for name in ("Confirm", "Copy source", "Restore", "Replace"):
        expect(page.get_by_role("button", name=name)).to_have_count(0)
    press(page, "Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("can only be read")


def test_archiving_stops_edits_and_deleting_needs_the_name(edit):
    page = edit()
    editor = page.url
    page.get_by_role("link", name="Handbook").click()
    tab(page, "Settings")
    page.get_by_role("button", name="Archive").click()
    expect(page.get_by_text("This project is archived.")).to_be_visible()
    page.goto(editor)
    expect_open(page, 0)
    rewrite(page, "No.")
    expect(target(page, 0)).to_have_text("One.")

    page.get_by_role("link", name="Handbook").click()
    tab(page, "Settings")
    for name, answer in (("Hand", "Nothing was deleted."), ("Handbook", "Handbook was deleted.")):
        page.get_by_label("To delete it, type its name").fill(name)
        page.get_by_role("button", name="Delete this project").click()
        expect(page.get_by_text(answer)).to_be_visible()
    assert page.goto(editor).status == 404
