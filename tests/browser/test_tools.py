"""The memory, repetitions, terms, checks, batches, comments, history and review."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.steps import (
    add_term,
    append,
    expect_listed,
    expect_open,
    expect_saved,
    export,
    invite,
    join,
    open_document,
    press,
    rewrite,
    row,
    target,
    upload,
)

DOORS = "source\tmt\nDeschide ușa din față.\tOpen door.\nDeschide ușa din spate.\tOpen back.\n"


def test_matches_concordance_and_filling_on_import(edit):
    rewrite(page := edit(DOORS), "Open the front door.")
    press(page, "Control+Enter")
    match = page.locator(".match")
    expect(match.locator("del")).to_have_text("față")
    expect(match.locator("ins")).to_have_text("spate")
    press(page, "Control+1")
    expect(target(page, 1)).to_have_text("Open the front door.")
    press(page, "End", "ArrowLeft", *["Shift+ArrowLeft"] * 4, "Control+k")
    expect(page.locator("#found .found")).to_have_text("door")
    expect_saved(page)

    page.get_by_role("link", name="Handbook").click()
    upload(page, "again.tsv", DOORS.encode())
    open_document(page, "again.tsv")
    expect(target(page, 0)).to_have_text("Open the front door.")
    expect(row(page, 0).locator(".badge")).to_have_text("Match")
    expect(page.locator(".match")).to_contain_text("100%")


def test_a_repetition_is_filled_on_confirming_and_can_be_undone(edit):
    rewrite(page := edit("source\tmt\nDa.\tYes.\nNu.\tNo.\nDa.\tYes.\n"), "Sure.")
    press(page, "Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("Copied to 1 repetition.")
    expect(target(page, 2)).to_have_text("Sure.")
    press(page, "Control+u")
    expect(target(page, 2)).to_have_text("Yes.")
    expect(page.locator("#confirmed")).to_have_text("1 of 3 confirmed")


def test_terms_are_marked_offered_and_checked(edit):
    def terms(page):
        add_term(page, "ușa", "gate")
        add_term(page, "", "door", "Forbidden")

    page = edit(DOORS, prepare=terms)
    expect(row(page, 0).locator(".source .term")).to_have_text("ușa")
    expect(row(page, 0).locator(".problem")).to_have_count(2)
    expect(row(page, 0).locator(".mark[title*=forbidden]")).to_have_text("door")
    rewrite(page, "Open the ")
    page.locator("#matches").get_by_role("button", name="gate").click()
    page.keyboard.type(".")
    expect(target(page, 0)).to_have_text("Open the gate.")
    expect(row(page, 0).locator(".problem")).to_have_count(0)


def test_checks_follow_the_typing_and_a_false_alarm_can_be_dismissed(edit):
    page = edit("source\tmt\tmax length\nCostă 1.000,5 lei.\tIt is 1,000.5 lei.\t20\n")
    problems = row(page, 0).locator(".problem")
    expect(problems).to_have_count(0)
    rewrite(page, "It is about a thousand lei")
    expect(row(page, 0)).to_contain_text("26 of 20 characters")
    expect(problems).to_contain_text(["The source has 1000.5", "the limit is 20", "a full stop"])
    press(page, "Control+.")
    expect(problems).to_have_count(2)
    page.get_by_role("button", name="Bring back").click()
    expect(problems).to_have_count(3)


def test_find_and_replace_is_previewed_and_can_be_undone(edit):
    press(page := edit(DOORS), "Control+h")
    page.keyboard.type("Open")
    press(page, "Tab")
    page.keyboard.type("Unlock")
    expect(page.locator("#preview ins")).to_have_text(["Unlock"] * 2)
    press(page, "Enter")
    expect(target(page, 1)).to_have_text("Unlock back.")
    expect_open(page, 0)
    page.get_by_role("button", name="Undo").click()
    expect(target(page, 0)).to_have_text("Open door.")
    assert export(page) == DOORS


def test_a_selection_is_confirmed_or_locked(edit):
    press(page := edit(), "Control+Shift+ArrowDown")
    expect(page.locator("#selection")).to_contain_text("2 selected")
    press(page, "Control+Enter")
    expect(page.locator("#confirmed")).to_have_text("2 of 3 confirmed")
    page.get_by_label("Select segment 2").click()
    page.get_by_label("Select segment 3").click(modifiers=["Shift"])
    page.get_by_role("button", name="Lock", exact=True).click()
    expect(row(page, 1).get_by_label("locked")).to_be_visible()
    append(page, "x")
    expect(page.locator("#confirmed")).to_have_text("1 of 1 confirmed")
    assert "x" not in export(page)


def test_comments_survive_a_reload_and_history_restores(edit):
    rewrite(page := edit(), "First.")
    press(page, "Control+Enter", "Control+ArrowUp")
    rewrite(page, "Second.")
    expect_saved(page)
    press(page, "Control+m")
    page.keyboard.type("Is <this> right?")
    page.reload()
    expect_open(page, 0)
    press(page, "Control+m", "Control+Enter")
    expect(page.locator(".comment")).to_contain_text("Is <this> right?")
    page.locator(".step", has_text="Confirmed").get_by_role("button", name="Restore").click()
    expect(target(page, 0)).to_have_text("First.")
    page.get_by_label("State").select_option("comments")
    expect_listed(page, 0)


def test_a_reviewer_approves_corrects_and_returns(edit, new_page, site):
    reviewer = new_page()
    page = edit(prepare=lambda page: join(reviewer, invite(page, "reviewer"), uuid4().hex))
    for text in ("Uno.", "Due.", "Tre."):
        rewrite(page, text)
        press(page, "Control+Enter")
    expect_saved(page)

    reviewer.goto(page.url)
    expect(reviewer.locator(".changes ins")).to_have_text(["Uno", "Due", "Tre"])
    press(reviewer, "Control+Enter")
    rewrite(reviewer, "Second.")
    press(reviewer, "Control+Enter", "Control+b")
    reviewer.keyboard.type("In English, please.")
    press(reviewer, "Control+Enter")
    expect(reviewer.locator("#confirmed")).to_have_text("2 of 3 reviewed")

    expect(row(page, 2).locator(".flags span")).to_have_text(["Returned", "Comments"])
    expect(page.locator(".comment")).to_contain_text("In English, please.")
    assert site.sql("select post_edit from editor_label order by id desc limit 2") == [
        ("Second.",),
        ("Uno.",),
    ]
