"""A real installation, started as its users start it, and the steps that they take in it."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect

from tests.conftest import ROOT

PASSWORD = "a long enough phrase"
TABLE = "source\tmt\nUnu.\tOne.\nDoi.\tTwo.\nTrei.\tThree.\n"
EMENDO = os.environ.get("EMENDO_COMMAND") or Path(sys.executable).with_name("emendo")


class Site:
    def __init__(self, home, **environment):
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {"EMENDO_HOME": str(home), **environment}
        self.home, self.port, self.login = home, 0, None

    def start(self):
        self.process = subprocess.Popen(
            [EMENDO, "start", "--port", str(self.port)],
            env=self.environment,
            cwd=tempfile.gettempdir(),
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.url, port = re.search(
            r"(http://[\d.]+:(\d+))", self.process.stdout.readline()
        ).groups()
        self.port = int(port)
        return self

    def admin_link(self):
        return self.process.stdout.readline().split()[-1]

    def sql(self, statement, *values):
        with (
            closing(sqlite3.connect(self.home / "emendo.sqlite3", timeout=30)) as database,
            database,
        ):
            return database.execute(statement, values).fetchall()

    def wait_for(self, condition):
        deadline = time.monotonic() + 180
        while not self.sql(condition)[0][0]:
            assert time.monotonic() < deadline, condition
            time.sleep(0.1)

    def stop(self, how=signal.SIGINT):
        """Signal the whole process group, as Ctrl+C in a terminal does."""
        os.killpg(self.process.pid, how)
        self.process.stdout.close()
        return self.process.wait(30)


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def new_project(page, url, source="Romanian", target="English", audits=0):
    """A project for a new client, so that no test learns from another's labels."""
    page.goto(f"{url}/projects/new/")
    page.get_by_label("Name").fill("Handbook")
    page.get_by_label("Client").fill(client := f"Client {uuid4().hex[:6]}")
    page.get_by_label("From").select_option(label=source)
    page.get_by_label("Into").select_option(label=target)
    page.get_by_role("button", name="Create project").click()
    tab(page, "Settings")
    page.get_by_label("Audits, in percent").fill(str(audits))
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    tab(page, "Documents")
    return client


def tab(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name).click()
    expect(page.locator("[aria-current]")).to_have_text(name)


def settle(page):
    """Wait until the worker has done what the page waits for."""
    expect(page.locator("#refresh:not([hx-get])")).to_have_count(1)


def invite(page, role):
    """From a project's page."""
    page.get_by_label("Role").select_option(role)
    page.get_by_role("button", name="Make an invitation link").click()
    return page.locator("#link").input_value()


def add_term(page, source, target, kind="Required"):
    """From a project's page, and back to it."""
    tab(page, "Glossary")
    page.get_by_label("Source term").fill(source)
    page.get_by_label("Translation").fill(target)
    page.get_by_label("Kind").select_option(label=kind)
    page.get_by_role("button", name="Add").click()
    tab(page, "Documents")


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("File").first.set_input_files(file)
    page.get_by_role("button", name="Upload").first.click()


def row(page, position):
    return page.locator(f'.row[data-position="{position}"]')


def open_document(page, name):
    """From a project's page, once the worker has finished with it."""
    expect(page.get_by_role("link", name=name)).to_be_visible()
    settle(page)
    page.get_by_role("link", name=name).click()
    expect(page.locator(".cm-content")).to_be_focused()
    expect(page.locator("#confirmed")).not_to_be_empty()
    return page


def document_id(page):
    return int(page.url.split("/")[-2])


def target(page, position):
    return row(page, position).locator(".target")


def expect_open(page, position):
    expect(page.get_by_label(f"Translation of segment {position + 1}", exact=True)).to_be_focused()


def expect_listed(page, *positions):
    expect(page.locator(".row .position")).to_have_text([str(at + 1) for at in positions])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def append(page, text):
    page.keyboard.press("End")
    page.keyboard.type(text)


def rewrite(page, text):
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def expect_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_text(encoding="utf-8")


def violations(page):
    """Of WCAG 2.2 AA."""
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("tags => axe.run({ runOnly: tags })", tags)["violations"]
    return [(page.url, each["id"], node["html"][:150]) for each in found for node in each["nodes"]]


def open_training(page, site, client, name="Models"):
    page.goto(f"{site.url}/training/")
    page.get_by_role("link", name=client).click()
    page.get_by_role("link", name=name, exact=True).click()
