"""How quickly the editor opens, scrolls and answers in Chromium: 100 segments against 100,000."""

import os
import shutil
from collections.abc import Callable

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks import harness, installation
from benchmarks.harness import Results

SIZES = (100, 100_000)
_OPENS, _ACTIONS = 9, 40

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
_SCROLL = """async () => {
  const grid = document.querySelector("#grid"), frames = [];
  grid.scrollTop = grid.scrollHeight / 8;
  await new Promise((resolve) => setTimeout(resolve, 500));
  for (let last = await new Promise(requestAnimationFrame); frames.length < 120; ) {
    grid.scrollTop += 40;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""


def _open(page: Page, url: str) -> float:
    page.goto(url)
    milliseconds = float(page.evaluate("opened"))
    page.locator("#confirmed").get_by_text("confirmed").wait_for()
    return milliseconds


def _delays(page: Page, key: Callable[[int], str]) -> list[float]:
    page.evaluate("delays.length = 0")
    for turn in range(_ACTIONS):
        page.keyboard.press(key(turn))
        page.wait_for_timeout(150)
    return list(page.evaluate("delays"))


def measure(page: Page, url: str, opens: list[float]) -> Results:
    times = {"open": opens}
    _open(page, url)
    times["keystroke"] = _delays(page, lambda turn: "words "[turn % 6])
    times["confirm"] = _delays(page, lambda turn: "Control+Enter")
    page.locator("#slider").focus()
    times["slider"] = _delays(page, lambda turn: "ArrowLeft")
    times["scroll_frame"] = page.evaluate(_SCROLL)
    return {
        name: {"median": float(np.median(values)), "95th percentile": np.percentile(values, 95)}
        for name, values in times.items()
    }


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    results: Results = {}
    with installation.running() as site:
        for size in SIZES:
            site.upload("/projects/1/upload/", installation.drafts(options.shared, size))
        site.wait_for_jobs("Document")
        site.wait_for_scores()
        with sync_playwright() as playwright:
            path = os.environ.get("EMENDO_CHROMIUM") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            login = site.pages.cookies.values()
            page.context.add_cookies(
                [{"name": each.key, "value": each.value, "url": site.url} for each in login]
            )
            page.add_init_script(_WATCH)
            urls = [f"{site.url}/documents/{pk}/" for pk in (1, 2)]
            # They take turns, after the browser and the server have warmed up.
            turns = [[_open(page, url) for url in urls] for _ in range(2 * _OPENS)][_OPENS:]
            for size, url, *opens in zip(SIZES, urls, *turns, strict=True):
                results[f"ms_at_{size}"] = measure(page, url, opens)
    small, large = (figures["open"]["median"] for figures in results.values())
    harness.show(results | {"open_ratio": large / small}, options.json)


if __name__ == "__main__":
    main()
