"""A real installation, started as its users start it, and the steps that they take in it."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect

PASSWORD = "a long enough phrase"
EMENDO = Path(sys.executable).with_name("emendo")


class Site:
    def __init__(self, home, **environment):
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {"EMENDO_HOME": str(home), **environment}
        self.port = 0

    def start(self):
        self.process = subprocess.Popen(
            [EMENDO, "start", "--port", str(self.port)],
            env=self.environment,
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


def new_project(page, url, source="Romanian", target="English"):
    """A project for a new client, so that no test learns from another's labels."""
    page.goto(f"{url}/projects/new/")
    page.get_by_label("Name").fill("Handbook")
    page.get_by_label("Client").fill(client := f"Client {uuid4().hex[:6]}")
    page.get_by_label("From").select_option(label=source)
    page.get_by_label("Into").select_option(label=target)
    page.get_by_role("button", name="Create project").click()
    return client


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Upload").click()


def row(page, position):
    return page.locator(f'.row[data-position="{position}"]')


def expect_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_text(encoding="utf-8")
