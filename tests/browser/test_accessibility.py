import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_term, append, document_id, press, row, violations
from tests.conftest import SAMPLE

FIRST = "source\tmt\nUșa are 5 chei.\tThe gate has 5 keys.\nUșa are 7 chei.\tThe gate has 6 keys\n"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_page_violates_wcag(edit, site, page, theme):
    page.emulate_media(color_scheme=theme)
    lines = (SAMPLE / "wikipedia.tsv").read_text("utf-8").splitlines(keepends=True)
    edit(FIRST + "".join(lines[1:12]), prepare=lambda page: add_term(page, "ușa", "door"))
    press(page, "Control+Enter")
    append(page, " now")
    press(page, "Control+e")
    expect(row(page, 1).locator(".flags")).to_have_text("Serious error")
    expect(page.locator(".match")).to_be_visible()
    page.get_by_label("Select segment 3").click()
    found = violations(page)

    press(page, "Control+h", "e")
    expect(page.locator("#preview del").first).to_be_visible()
    found += violations(page)
    press(page, "Escape", "F1")
    found += violations(page)

    project = page.get_by_role("link", name="Handbook").get_attribute("href")
    tabs = ("", "lanes/", "approval/", "quote/", "report/", "glossary/", "memory/", "settings/")
    others = (
        f"/documents/{document_id(page)}/file/",
        "/",
        "/projects/new/",
        "/training/",
        "/people/",
    )
    for path in (*(project + each for each in tabs), *others):
        page.goto(site.url + path)
        found += violations(page)
    assert found == []
