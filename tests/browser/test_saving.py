"""Nothing typed is lost."""

import os
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PASSWORD,
    append,
    document_id,
    expect_saved,
    export,
    open_document,
    press,
    row,
    target,
    upload,
)


def test_typing_saves_itself(edit, new_page, admin_login):
    append(page := edit(), " <b>&amp;")
    other = new_page(admin_login)
    other.goto(page.url)
    expect(row(other, 0).locator(".target")).to_have_text("One. <b>&amp;")
    expect(row(other, 0)).to_have_attribute("data-state", "editing")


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


def test_nothing_is_lost_when_the_server_is_killed_while_typing_and_the_page_reloaded(edit, site):
    append(page := edit(), " before")
    site.stop(signal.SIGKILL)
    append(page, " after")
    expect(page.locator("#save-state")).to_contain_text("kept in this browser")
    page.context.set_offline(True)  # or the old page would send it once the server is back
    site.start()
    page.goto("about:blank")
    page.context.set_offline(False)
    page.go_back()
    expect(target(page, 0)).to_have_text("One. before after")
    assert "One. before after" in export(page)


def test_undo_does_not_take_back_another_persons_edit(edit, new_page, admin_login):
    first, second = edit(), new_page(admin_login)
    append(first, " A")
    expect_saved(first)
    second.goto(first.url)
    append(second, " B")
    expect(target(first, 0)).to_have_text("One. A B")
    press(first, "Control+z")
    assert "One. A B" in export(first)


def test_text_for_a_segment_that_was_locked_meanwhile_waits(edit, site):
    page = edit()
    lock = "update editor_segment set locked = ? where document_id = ?"
    site.sql(lock, True, document_id(page))
    append(page, " late")
    expect(row(page, 0)).to_contain_text("This segment is locked")
    site.sql(lock, False, document_id(page))
    page.get_by_role("button", name="Try again").click()
    assert "One. late" in export(page)


def test_active_time_leaves_out_idle_and_hidden_time(edit, site, page):
    page.clock.install()
    edit()
    page.clock.fast_forward("10:00")
    append(page, " a")
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.clock.fast_forward("10:00")
    page.evaluate("dispatchEvent(new Event('focus'))")
    press(page, "Control+Enter")
    expect_saved(page)
    ((seconds,),) = site.sql("select seconds from editor_label order by id desc limit 1")
    assert 30 <= seconds < 60


def test_a_worker_that_dies_is_replaced(edit, site):
    page = edit()
    worker = subprocess.check_output(["pgrep", "-P", str(site.process.pid), "-f", "queues.scoring"])
    os.kill(int(worker), signal.SIGKILL)
    page.get_by_role("link", name="Handbook").click()
    upload(page, "next.tsv", b"source\tmt\nPatru.\tFour.\n")
    expect(row(open_document(page, "next.tsv"), 0).locator(".badge")).not_to_have_text("…")


def test_what_is_typed_before_a_segment_has_arrived_goes_into_it(edit):
    page, held = edit("source\tmt\n" + "Da.\tYes.\n" * 150), []
    page.route("**/segments/?*at=136*", lambda route, request: held.append(route))
    press(page, "Control+g", *"137", "Enter", *"Oh ")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(target(page, 136)).to_have_text("Oh Yes.")
