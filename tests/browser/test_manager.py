from playwright.sync_api import expect

from tests.browser.steps import new_project, upload


def test_the_two_handles_recolour_the_histogram_and_set_the_lanes(site, page):
    page.goto(site.url)
    page.get_by_role("button", name="Open the sample project").click()
    expect(page.locator("#refresh[hx-get]")).to_have_count(0)
    expect(page.locator(".histogram [data-lane=ready]").first).to_be_visible()

    page.get_by_label("Lowest confidence of the ready lane").fill("100")
    track = page.locator(".two-handles").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 12)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"] + 12)
    page.mouse.up()
    expect(page.locator("tr[data-lane=retranslate]")).to_contain_text("below 100")
    previewed = page.locator("tr[data-lane=retranslate] td").nth(1).inner_text()
    assert int(previewed) > 70

    page.get_by_role("button", name="Save lanes").click()
    page.get_by_role("link", name="wikipedia.tsv").click()
    expect(page.locator(".row[data-lane=retranslate]").first).to_be_visible()
    expect(page.locator(".row[data-lane=edit]")).to_have_count(0)


def test_a_bad_file_is_explained_and_can_be_removed(site, page):
    new_project(page, site.url)
    upload(page, "broken.xlf", b'<xliff version="1.2">\n<file>\n</xliff>')
    expect(page.get_by_role("alert")).to_contain_text("Line 3:")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#documents")).to_contain_text("Upload an XLIFF")
