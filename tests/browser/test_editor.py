from playwright.sync_api import expect

from tests.browser.steps import append, expect_open, export, press, row, target
from tests.conftest import ROOT


def test_a_document_is_edited_without_the_mouse(edit):
    page = edit()
    page.keyboard.press("Control+ArrowDown")
    for text in (" b", " c", " a"):
        append(page, text)
        page.keyboard.press("Control+Enter")
    expect(page.locator("#confirmed")).to_have_text("3 of 3 confirmed")
    assert export(page) == "source\tmt\nUnu.\tOne. a\nDoi.\tTwo. b\nTrei.\tThree. c\n"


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


def test_a_long_document_keeps_few_rows_in_the_page(edit):
    page = edit("source\tmt\n" + "Unu.\tOne.\n" * 3000)
    append(page, "!")
    expect(page.locator(".sides")).to_contain_text("All 3,000 segments")
    page.locator("#grid").evaluate("grid => { grid.scrollTop = grid.scrollHeight }")
    expect(row(page, 2999)).to_contain_text("Unu.")
    assert page.locator(".row").count() < 50
    page.keyboard.type("?")
    assert export(page).startswith("source\tmt\nUnu.\tOne.!?\n")


def test_the_help_sheet_and_going_to_a_segment(edit):
    press(page := edit(), "Control+/")
    expect(page.get_by_role("dialog", name="Help")).to_contain_text("Insert the next missing tag")
    press(page, "Escape", "Control+g", "3", "Enter")
    expect_open(page, 2)
    press(page, "Control+i")
    expect(target(page, 2)).to_have_text("Trei.")
    press(page, "Control+f", "Escape")
    expect_open(page, 2)


def test_an_unfinished_export_asks_first(edit):
    page, asked = edit("source\tmt\nAre 5.\tHas 6.\nDoi.\t\n"), []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    export(page)
    assert "2 not confirmed, 1 empty, 1 failing a hard check" in asked[0]
