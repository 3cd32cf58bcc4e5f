import os
import re
import subprocess

from playwright.sync_api import expect

from tests.conftest import ROOT


def test_the_walk_through_in_the_docs(site, page, tmp_path):
    page.goto(site.url)
    page.get_by_role("link", name="API", exact=True).click()
    page.get_by_label("What it is for").fill("A pipeline")
    page.get_by_role("button", name="Make a token").click()
    given = {"URL": site.url, "TOKEN": page.get_by_label("Your new token").input_value()}
    (script,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.S)
    said = subprocess.check_output(
        ["bash", "-eo", "pipefail", "-c", script],
        env=os.environ | given,
        cwd=tmp_path,
        text=True,
        timeout=120,
    )
    assert '"text": "bridges"' in said
    assert '"added": 1' in said
    assert "The bridge is old." in (tmp_path / "guide.en.tsv").read_text("utf-8")


def test_the_list_of_calls_loads_nothing_from_elsewhere(site, new_page):
    page, asked, complaints = new_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.goto(f"{site.url}/api/v1/docs")
    expect(page.get_by_text("/api/v1/estimate")).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
    assert complaints == []
