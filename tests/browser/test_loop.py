"""The whole loop, with the real server, worker, model and browser."""

import re
from xml.sax.saxutils import escape

from playwright.sync_api import expect

from tests.browser.steps import expect_saved, export, join, new_project, row, upload
from tests.conftest import SAMPLE


def sample_as_xliff():
    lines = (SAMPLE / "wikipedia.tsv").read_text(encoding="utf-8").splitlines()[1:]
    units = "".join(
        f'<trans-unit id="{n}"><source>{escape(source)}</source><target>{escape(mt)}</target>'
        "</trans-unit>\n"
        for n, (source, mt) in enumerate(line.split("\t") for line in lines)
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="w" '
        f'source-language="ro" target-language="en" datatype="plaintext"><body>\n{units}'
        "</body></file></xliff>"
    ).encode()


def scores(page):
    return [row(page, position).locator(".badge").inner_text() for position in range(8)]


def test_import_score_edit_retrain_promote_export(site, page, new_page, past_work):
    client = new_project(page, site.url)
    upload(page, "wikipedia.xlf", sample_as_xliff())
    page.get_by_role("button", name="Make an invitation link").click()

    translator = new_page()
    join(translator, page.locator("#link").input_value(), "translator")
    translator.get_by_role("link", name="wikipedia.xlf").click()
    expect(translator.locator("#notice")).to_contain_text("not yet calibrated")
    expect(translator.locator(".row .badge").filter(has_not_text=re.compile(r"\d"))).to_have_count(
        0
    )
    assert translator.locator(".row[data-lane=edit]").count() > 0
    before = scores(translator)

    translator.get_by_label("Threshold", exact=True).fill("0")
    expect(row(translator, 0)).to_have_attribute("data-lane", "ready")
    translator.get_by_role("radio", name="At or above").check()
    translator.get_by_label("Threshold", exact=True).fill("100")
    expect(row(translator, 0)).to_be_hidden()
    translator.get_by_role("radio", name="All").check()
    expect(translator.locator(".sides")).to_contain_text("All 100 segments")

    row(translator, 0).locator(".target").click()
    translator.keyboard.press("Control+a")
    translator.keyboard.type("The Venetians imported silk.")
    translator.keyboard.press("Control+Enter")
    expect(translator.get_by_label("Translation of segment 2")).to_be_focused()
    expect_saved(translator)
    expect(translator.locator("#confirmed")).to_have_text("1 of 100 confirmed")

    page.get_by_role("link", name="Training").click()
    page.get_by_role("link", name=client).click()
    page.get_by_role("link", name="Data").click()
    page.get_by_role("link", name="Read, exclude or download").click()
    expect(page.locator(".texts")).to_contain_text("30 keys")
    page.go_back()
    upload(page, "past.tsv", past_work.read_bytes())
    expect(page.locator("#labels")).to_contain_text("501 labels")
    page.get_by_role("link", name="Models").click()
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("columnheader", name="The base model")).to_be_visible()
    page.get_by_role("button", name="Promote").click()
    expect(page.locator("#trust")).to_contain_text("Scored by version 1")

    expect(translator.locator("#notice")).not_to_contain_text("calibrated")
    expect(translator.locator(".row .badge")).not_to_contain_text(before)
    assert scores(translator)[0] == before[0], "a segment that was touched keeps its score"

    exported = export(translator)
    assert '<target state="translated">The Venetians imported silk.</target>' in exported
    assert exported.splitlines()[2:] == sample_as_xliff().decode().splitlines()[2:]
