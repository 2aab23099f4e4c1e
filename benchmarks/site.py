"""The static site beside the served app: `python -m benchmarks.site [VISITS]`.

Each round visits both in turn, at the Classic game. Times are taken in the browser.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.page import STOPWATCH, click_to_paint
from tests.browser.driving import CLASSIC
from tests.servers import QUIET, QWARS, find_browser, free_port, serving
from tests.static_host import static_host

# The site paints straight on the visible canvas, and shows a still picture before that.
ON_THE_SITE = """
const restore = CanvasRenderingContext2D.prototype.restore;
CanvasRenderingContext2D.prototype.restore = function () {
    restore.call(this);
    paints.push(performance.now());
};
new MutationObserver(() => {
    if (document.querySelector(".qw-poster svg")) {
        requestAnimationFrame(() => (window.still ??= performance.now()));
    }
}).observe(document, { childList: true, subtree: true });
"""


def visit(context, url, host=None):
    page = context.new_page()
    page.add_init_script(STOPWATCH.replace("EVENT", "'pointerup'") + (ON_THE_SITE if host else ""))
    page.goto(url + CLASSIC)
    found = {"board": page.wait_for_function("paints[0]", timeout=120_000).json_value()}
    if host:
        found |= {"still": page.evaluate("window.still") or found["board"], "bytes": host.sent}
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.wait_for_timeout(1500)
    return page, found


def one_round(playwright, folder, app, host):
    def browser():
        profile, screen = tempfile.mkdtemp(dir=folder), {"width": 1280, "height": 800}
        return playwright.chromium.launch_persistent_context(
            profile, executable_path=find_browser(), args=QUIET, viewport=screen
        )

    found = {}
    for name, url, static in (("served", app.url, None), ("site", host.url, host)):
        with browser() as context:
            for when in ("first", "second", "later"):
                host.sent = 0
                page, times = visit(context, url, static)
                found |= {(name, when, key): value for key, value in times.items()}
                if when == "later":
                    found[name, when, "click"] = click_to_paint(page, on_board=True)
                page.close()
    host.rate = 10e6 / 8
    with browser() as context:
        times = visit(context, host.url, host)[1]
    host.rate = None
    return found | {("site", "slow", key): value for key, value in times.items()}


def main(folder, rounds):
    subprocess.run([*QWARS, "site", folder / "site"], check=True, stdout=subprocess.DEVNULL)
    environment = {**os.environ, "QWARS_DATABASE": f"sqlite:///{folder / 'qwars.sqlite3'}"}
    with (
        serving([*QWARS, "--no-browser", "--port", str(free_port())], folder, environment) as app,
        static_host(folder / "site", compress=True) as host,
        sync_playwright() as playwright,
    ):
        runs = [one_round(playwright, folder, app, host) for _ in range(rounds + 1)][1:]
    middle = {key: median(run[key] for run in runs) for key in runs[0]}
    print(f"{f'median of {rounds} rounds, ms':40} {'site':>8} {'served':>8} {'ratio':>7}")
    for label, when, what, peer in (
        ("still picture, first visit", "first", "still", ("first", "board")),
        ("working board, first visit", "first", "board", ("first", "board")),
        ("working board, later visit", "later", "board", ("later", "board")),
        ("click to paint", "later", "click", ("later", "click")),
        ("still picture, first visit at 10 Mbit/s", "slow", "still", None),
        ("working board, first visit at 10 Mbit/s", "slow", "board", None),
    ):
        ours, theirs = middle["site", when, what], peer and middle[("served", *peer)]
        print(f"{label:40} {ours:8.1f}", f"{theirs:8.1f} {ours / theirs:7.2f}" if peer else "")
    print(f"Gzipped, before the first move: {middle['site', 'slow', 'bytes'] / 1e6:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 5)
