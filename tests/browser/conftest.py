import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import Site, join

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("EMENDO_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site(tmp_path_factory, base_folder):
    site = Site(tmp_path_factory.mktemp("home")).start()
    yield site
    site.stop()


@pytest.fixture(scope="module")
def admin_login(site, browser):
    with browser.new_context() as context:
        join(context.new_page(), site.admin_link(), "admin")
        return context.storage_state()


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
