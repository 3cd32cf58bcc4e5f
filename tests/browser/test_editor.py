import signal

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, expect_saved, export, new_project, row, upload
from tests.conftest import ROOT

TABLE = "source\tmt\nUnu.\tOne.\nDoi.\tTwo.\nTrei.\tThree.\n"


@pytest.fixture
def edit(site, page):
    def open_editor(text=TABLE, name="file.tsv", **languages):
        new_project(page, site.url, **languages)
        upload(page, name, text.encode())
        page.get_by_role("link", name=name).click()
        expect(page.get_by_label("Translation of segment 1", exact=True)).to_be_focused()
        return page

    return open_editor


def append(page, text):
    page.keyboard.press("End")
    page.keyboard.type(text)


def test_a_document_is_edited_without_the_mouse(edit):
    page = edit()
    page.keyboard.press("Control+ArrowDown")
    for text in (" b", " c", " a"):
        append(page, text)
        page.keyboard.press("Control+Enter")
    expect(page.locator("#confirmed")).to_have_text("3 of 3 confirmed")
    assert export(page) == "source\tmt\nUnu.\tOne. a\nDoi.\tTwo. b\nTrei.\tThree. c\n"


def test_typing_saves_itself(edit, new_page, admin_login):
    append(page := edit(), " <b>&amp;")
    other = new_page(admin_login)
    other.goto(page.url)
    expect(row(other, 0).locator(".target")).to_have_text("One. <b>&amp;")
    expect(row(other, 0)).to_have_attribute("data-state", "editing")


def test_tags_are_whole_chips_that_come_back_in_the_export(edit):
    xliff = (ROOT / "tests/editor/formats/cases/01-inline-tags.xlf").read_text("utf-8")
    page = edit(xliff, "jug.xlf", source="English", target="German")
    page.keyboard.press("Control+a")
    page.keyboard.type("Gieße ")
    for text in (" in den ", "blauen"):
        page.keyboard.press("F8")
        page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    expect(row(page, 0)).to_contain_text("Each paired tag must open, then close")
    page.keyboard.press("F8")
    page.keyboard.press("Backspace")
    expect(row(page, 0).locator(".target .tag")).to_have_text(["1/", "2"])
    row(page, 0).locator(".source .tag").last.click()
    page.keyboard.type(" Krug.")
    assert '"/> in den <g id="2">blauen</g> Krug.</target>' in export(page)


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "One. B"), ("Use theirs", "One. A")])
def test_two_people_on_one_segment_get_both_texts(edit, new_page, admin_login, choice, kept):
    first, second = edit(), new_page(admin_login)
    second.goto(first.url)
    second.context.set_offline(True)
    append(second, " B")
    append(first, " A")
    expect_saved(first)
    second.context.set_offline(False)
    expect(second.locator(".conflict")).to_contain_text("One. A")
    expect(row(second, 0).locator(".target")).to_have_text("One. B")
    second.get_by_role("button", name=choice).click()
    expect_saved(second)
    for page in (first, second):
        expect(row(page, 0).locator(".target")).to_have_text(kept)


def test_nothing_is_lost_when_the_server_dies_and_the_tab_is_closed(edit, site):
    page = edit()
    address = page.url
    site.stop(signal.SIGKILL)
    append(page, " kept")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#save-state")).to_contain_text("Not saved yet")
    page.close()
    site.start()
    page = page.context.new_page()
    page.goto(address)
    expect(page.locator("#confirmed")).to_have_text("1 of 3 confirmed")
    assert "One. kept" in export(page)


def test_text_typed_after_the_login_ends_is_sent_after_signing_in(edit, site):
    page = edit()
    page.context.clear_cookies()
    append(page, " late")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Sign in again").click()
    popup.value.get_by_label("Username").fill("admin")
    popup.value.get_by_label("Password").fill(PASSWORD)
    popup.value.get_by_role("button", name="Sign in").click()
    expect_saved(page)
    assert "One. late" in export(page)


def test_a_long_document_keeps_few_rows_in_the_page(edit):
    page = edit("source\tmt\n" + "Unu.\tOne.\n" * 3000)
    append(page, "!")
    expect(page.locator(".sides")).to_contain_text("All 3,000 segments")
    page.locator("#grid").evaluate("grid => { grid.scrollTop = grid.scrollHeight }")
    expect(row(page, 2999)).to_contain_text("Unu.")
    assert page.locator(".row").count() < 50
    page.keyboard.type("?")
    assert export(page).startswith("source\tmt\nUnu.\tOne.!?\n")
