"""Right-to-left text, input methods, emoji, spell checking and pasting."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_term, expect_open, expect_saved, export, press, row, target

ARABIC = """<xliff version="1.2"><file source-language="en" target-language="ar"><body>
<trans-unit id="1"><source>Open <g id="a">door 25</g> now.</source>
<target>افتح <g id="a">الباب 25</g> الآن.</target></trans-unit></body></file></xliff>"""


def test_right_to_left_text_with_tags_and_numbers(edit):
    page = edit(ARABIC, "a.xlf", source="English", target="Arabic")
    field = page.locator(".cm-content")
    for name, value in {"dir": "rtl", "lang": "ar", "spellcheck": "true"}.items():
        expect(field).to_have_attribute(name, value)
    opening, closing = (chip.bounding_box()["x"] for chip in field.locator(".tag").all())
    assert opening > closing
    press(page, *["ArrowLeft"] * 6)  # over a word, a space and the whole chip
    page.keyboard.insert_text("هذا ")
    press(page, "Control+End", *["ArrowRight"] * 7)
    page.keyboard.insert_text("0")
    assert 'افتح <g id="a">هذا الباب 250</g> الآن.' in export(page)


@pytest.mark.parametrize(
    ("language", "draft", "steps", "chosen"),
    [
        ("Japanese", "鍵は6", ["ほ", "ほn", "ほん"], "本"),
        ("Chinese", "钥匙6", ["b", "ba"], "把"),
        ("Korean", "열쇠 6", ["ㄱ", "개", "갯", "개"], "개"),
    ],
)
def test_composing_beside_a_mark(edit, language, draft, steps, chosen):
    page = edit(f"source\tmt\n5 keys\t{draft}\nDoor\t門\n", source="English", target=language)
    expect(row(page, 0).locator(".mark", has_text="6")).to_be_visible()
    page.evaluate("window.starts = 0; addEventListener('compositionstart', () => starts++, true)")
    press(page, "End")
    browser = page.context.new_cdp_session(page)
    for text in steps:
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        browser.send("Input.imeSetComposition", {"text": text, **caret})
        expect(target(page, 0)).to_have_text(draft + text)
        expect_saved(page)  # the server's answer redraws the row in mid-composition
    accept = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "modifiers": 2}
    browser.send("Input.dispatchKeyEvent", accept)
    browser.send("Input.insertText", {"text": chosen})
    expect(target(page, 0)).to_have_text(draft + chosen)
    expect_open(page, 0)
    assert page.evaluate("starts") == 1
    assert f"\t{draft}{chosen}\n" in export(page)


def test_emoji_and_combining_marks_keep_marks_and_terms_in_place(edit):
    text = "source\tmt\n👩‍💻 Cafe\u0301 ușa 5\t👩‍💻 Cafe\u0301 door 6 👩‍💻\n"
    page = edit(text, prepare=lambda page: add_term(page, "ușa", "door"))
    expect(row(page, 0).locator(".source .term")).to_have_text("ușa")
    expect(row(page, 0).locator(".mark[title*=number]")).to_have_text("6")
    press(page, "End", "Backspace")
    assert export(page).endswith("Cafe\u0301 door 6 \n")


def test_pasted_text_arrives_plain(edit):
    page = edit()
    page.locator(".cm-content").evaluate("""field => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/html", "<b>Bold</b> ");
        clipboardData.setData("text/plain", "Bold\\ufdd07/\\ufdd1 ");
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(target(page, 0).locator("b, .tag")).to_have_count(0)
    assert "\tBold One.\n" in export(page)
