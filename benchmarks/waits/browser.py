"""The editor in Chromium: how long until the screen is painted."""

import os
import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Page, sync_playwright

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits.bench import Bench, imported, rest
from benchmarks.waits.record import Record

_OPENS, _KEYS = 7, 15
# Times from the start of navigation to the first paint with an open segment, and from each key to
# the paint after it. A message that is posted during a frame arrives once the frame is painted.
_WATCH = """
const painted = (then) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => then(performance.now());
  channel.port2.postMessage(0);
});
window.delays = [];
window.opened = new Promise((resolve) => addEventListener("focusin", () => painted(resolve)));
addEventListener("keydown", ({ key, timeStamp }) => {
  if (key !== "Control") painted((now) => delays.push(now - timeStamp));
}, true);
"""
# The control that has the focus, if not the segment, and the keys that are pressed in turn.
_ACTIONS = {
    "a keystroke": ("", "words "),
    "confirm and advance": ("", ["Control+Enter"]),
    "move the slider": ("#slider", ["ArrowLeft"]),
    "filter by lane": ("[name=lane]", ["ArrowDown", "ArrowUp"]),
    "sort by confidence": ("[name=order]", ["ArrowDown", "ArrowUp"]),
}
_COLOURED = """(rows) => rows.length > 0 && rows.every((row) => row.dataset.lane)"""


@contextmanager
def _page(team: Team) -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = os.environ.get("EMENDO_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1440, "height": 900}, base_url=team.web.url)
        session = next(each.value for each in team.admin.cookies.jar if each.name == "sessionid")
        page.context.add_cookies(
            [{"name": "sessionid", "value": session or "", "url": team.web.url}]
        )
        page.add_init_script(_WATCH)
        page.goto("/")
        rest()
        yield page


def measure(record: Record, team: Team, document: int, size: int) -> None:
    def note(name: str, milliseconds: list[float], power: float) -> None:
        record.wait(f"{name} (browser)", size, statistics.median(milliseconds) / 1000, power)

    with _page(team) as page:
        opens = []
        for _ in range(_OPENS):
            page.goto(f"/documents/{document}/")
            opens.append(page.evaluate("opened"))
            page.locator("#confirmed").get_by_text("confirmed").wait_for()
        note("open, until a segment can be typed in", opens, 0)
        for name, (control, keys) in _ACTIONS.items():
            if control:
                page.locator(control).focus()
            page.evaluate("delays.length = 0")
            for turn in range(_KEYS):
                page.keyboard.press(keys[turn % len(keys)])
                page.wait_for_timeout(150)
            note(name, page.evaluate("delays"), bool(control))


def first_screen(bench: Bench) -> None:
    """The editor is opened as soon as the import ends. An audit would have no colour."""
    with bench.site() as team, _page(team) as page:
        team.sql("UPDATE editor_project SET audit_percent = 0")
        start = 0
        for size in bench.sizes(100, 50_000):
            table = texts.table(texts.pairs(bench.shared, size, start))
            document, _ = imported(team, partial(team.post, "/projects/1/upload/", table))
            seconds = timed(partial(_open_until_coloured, page, document))
            bench.record.wait("colour the first screen (browser)", size, seconds, power=0)
            if not start:
                team.wait_for_scores()
            start += size
    bench.record.at_most("seconds from a large import to a coloured screen", 3, seconds)


def _open_until_coloured(page: Page, document: int) -> None:
    page.goto(f"/documents/{document}/")
    page.wait_for_function(f"() => ({_COLOURED})([...document.querySelectorAll('.row')])")
