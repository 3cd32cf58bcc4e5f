import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import TABLE, Site, join, new_project, open_document, upload

expect.set_options(timeout=180_000)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("EMENDO_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def site(tmp_path_factory, base_folder):
    site = Site(tmp_path_factory.mktemp("home")).start()
    yield site
    site.stop()


@pytest.fixture(scope="module")
def admin_login(site, browser):
    if not site.login:
        with browser.new_context() as context:
            join(context.new_page(), site.admin_link(), "admin")
            site.login = context.storage_state()
    return site.login


@pytest.fixture
def new_page(browser):
    """Opens pages as separate people. An error in any page's script fails the test."""
    contexts, errors = [], []

    def open_page(login=None):
        context = browser.new_context(storage_state=login, viewport={"width": 1440, "height": 900})
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page, admin_login):
    return new_page(admin_login)


@pytest.fixture
def edit(site, page):
    """Opens a file in the editor, in a new project. `prepare` runs on the project's page first."""

    def open_editor(text=TABLE, name="file.tsv", prepare=lambda page: None, **project):
        new_project(page, site.url, **project)
        prepare(page)
        upload(page, name, text.encode())
        return open_document(page, name)

    return open_editor
