"""From setting up an engine to the export, with the real Apertium."""

from playwright.sync_api import expect

from tests.browser.steps import (
    append,
    expect_open,
    expect_saved,
    export,
    invite,
    join,
    new_project,
    press,
    settle,
    tab,
    target,
    upload,
    violations,
)
from tests.editor.engines.stand_ins import needs_apertium

TABLE = "source\tmt (Agency)\nI have a dog.\tQueso de los ha.\nThe house is big.\t\n"
AGENCY, APERTIUM = "Queso de los ha.", "Tengo un perro."


@needs_apertium
def test_set_up_translate_switch_drafts_and_export(site, page, new_page):
    page.goto(f"{site.url}/engines/")
    page.get_by_role("link", name="Add Apertium").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="Apertium")).to_contain_text("this server")

    new_project(page, site.url, "English", "Spanish")
    manager, translator = new_page(), new_page()
    join(translator, invite(page, "translator"), "drafts-translator")
    join(manager, invite(page, "manager"), "drafts-manager")
    manager.goto(page.url)
    tab(manager, "Engines")
    manager.get_by_label("The source text goes to this server").check()
    manager.get_by_role("button", name="Save engines").click()
    tab(manager, "Documents")
    upload(manager, "pets.tsv", TABLE.encode())
    expect(manager.get_by_role("link", name="pets.tsv")).to_be_visible()
    site.wait_for("select count(*) from editor_translation where status = 'done'")
    settle(manager)
    manager.get_by_role("link", name="More").click()
    manager.get_by_role("button", name="Translate").click()
    settle(manager)

    translator.goto(page.url)
    translator.get_by_role("link", name="pets.tsv").click()
    expect(target(translator, 0)).to_have_text(APERTIUM)
    expect(target(translator, 1)).to_have_text("La casa es grande.")
    expect_open(translator, 0)
    in_use = translator.locator(".draft:has(.in-use:visible)")

    def expect_draft(engine, text):
        expect(target(translator, 0)).to_have_text(text)
        expect(in_use).to_contain_text(engine)
        expect_saved(translator)

    expect_draft("Apertium", APERTIUM)
    press(translator, "F3")
    expect_draft("Agency", AGENCY)
    append(translator, " Ya.")
    expect_draft("Agency", f"{AGENCY} Ya.")
    press(translator, "Control+o")
    expect_draft("Apertium", APERTIUM)
    press(translator, "Control+z")
    expect_draft("Agency", f"{AGENCY} Ya.")
    press(translator, "F3")
    expect_draft("Apertium", APERTIUM)
    translator.reload()
    expect_draft("Apertium", APERTIUM)
    translator.get_by_role("button", name="Restore", exact=True).nth(1).click()
    expect_draft("Agency", f"{AGENCY} Ya.")
    press(translator, "F3")
    expect_draft("Apertium", APERTIUM)
    assert violations(translator) == []
    press(translator, "Control+Enter")
    expect_open(translator, 1)
    expect_saved(translator)
    assert site.sql("select engine, draft from editor_label where source = 'I have a dog.'") == [
        ("Apertium", APERTIUM)
    ]

    manager.goto(page.url)
    exported = export(manager)
    assert APERTIUM in exported
    assert "La casa es grande." in exported
    tab(manager, "Engines")
    expect(manager.get_by_role("row", name="Apertium")).to_contain_text("100%")
    assert violations(manager) == []
