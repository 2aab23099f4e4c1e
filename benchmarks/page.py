"""The game's page and two lessons, beside a bare one-canvas notebook in stock Voila.

Run it with `python -m benchmarks.page [VISITS [LESSON ...]]`. Times are taken in the browser, and
end when a visible canvas is drawn to: in a lesson the first, or for "all boards" the last.
"""

import os
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from qwars_widgets.content import library
from tests.browser.driving import CLASSIC, centre
from tests.servers import QUIET, QWARS, find_browser, free_port, serving

LOADS = int(sys.argv[1]) if sys.argv[1:] else 7
CELLS = [f"{column}{wire}" for column in "abc" for wire in range(5)]

BARE = """
from ipycanvas import Canvas, hold_canvas

canvas = Canvas(width=700, height=500)

def draw(x=20, y=20):
    canvas._canvas_manager._current_canvas = None
    with hold_canvas():
        canvas.fill_rect(x, y, 40, 40)

canvas.on_client_ready(draw)
canvas.on_mouse_down(draw)
canvas
"""

# ipycanvas draws on a hidden canvas, and copies that to the visible one.
STOPWATCH = """
window.paints = [];
window.firstPaints = new Map();
const inked = new WeakSet(), context = CanvasRenderingContext2D.prototype;
for (const name of ["fill", "fillRect"]) {
    const original = context[name];
    context[name] = function (...args) { inked.add(this.canvas); original.apply(this, args); };
}
const drawImage = context.drawImage;
context.drawImage = function (source, ...args) {
    drawImage.call(this, source, ...args);
    if (!inked.has(source) || !this.canvas.isConnected) return;
    paints.push(performance.now());
    if (!firstPaints.has(this.canvas)) firstPaints.set(this.canvas, paints.at(-1));
};
addEventListener(EVENT, () => { window.clicked = performance.now(); paints.length = 0; }, true);
"""
ALL_PAINTED = """
[...document.querySelectorAll(".qw-stage")].every(s => firstPaints.has(s.querySelector("canvas")))
"""


def open_page(browser, served, path, acts_on):
    """A page with an empty cache, and the time of its first paint."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.add_init_script(STOPWATCH.replace("EVENT", repr(acts_on)))
    page = context.new_page()
    # Stock Voila links to two stylesheets on the internet. They fail at once, and go nowhere.
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    page.goto(served.url + path)
    return page, page.wait_for_function("paints[0]", timeout=120_000).json_value()


def leave(page, served, earlier):
    """Close a page, and return its kernel's memory."""
    (kernel,) = set(served.kernels()) - earlier
    memory = kernel.memory_info().rss / 1e6
    page.context.close()
    return memory


def measure_lesson(browser, served, name):
    """One visit: first paint, the time when every board is painted, and the kernel's memory."""
    earlier = set(served.kernels())
    page, first_paint = open_page(browser, served, f"/lessons/{name}", "pointerup")
    page.wait_for_function(ALL_PAINTED)
    page.wait_for_timeout(1500)
    all_painted = page.evaluate("Math.max(...firstPaints.values())")
    return first_paint, all_painted, leave(page, served, earlier)


def heaviest_lesson():
    """The one whose notebook draws the most boards."""

    def boards(lesson):
        path = library.ROOT / "notebooks" / "lessons" / f"{lesson.name}.ipynb"
        text = path.read_text(encoding="utf-8")
        return len(re.findall(r"(?:Predict|Build|Explore|Challenge)\(", text)), len(text)

    return max(library.lessons(), key=boards).name


def click_to_paint(page, on_board):
    clicks = []
    for index, cell in enumerate(CELLS):
        box = page.locator("canvas").bounding_box()
        page.mouse.move(
            *(centre(page, cell) if on_board else (box["x"] + 40 * index + 9, box["y"] + 99))
        )
        page.wait_for_timeout(200)
        page.mouse.down()
        page.mouse.up()
        clicks.append(page.wait_for_function("paints.length && paints[0] - clicked").json_value())
        page.wait_for_timeout(200)
    return median(clicks)


def measure(browser, served, path, acts_on):
    """One visit: first paint, click to paint, and the kernel's memory."""
    earlier = set(served.kernels())
    page, first_paint = open_page(browser, served, path, acts_on)
    page.wait_for_timeout(1500)
    return first_paint, click_to_paint(page, on_board=bool(path)), leave(page, served, earlier)


def main(folder):
    ours, bare = folder / "ours", folder / "bare"
    ours.mkdir()
    bare.mkdir()
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(BARE)], metadata={"kernelspec": kernel}
    )
    nbformat.write(notebook, bare / "bare.ipynb")
    voila = [sys.executable, "-m", "voila", "bare.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"]
    environment = {**os.environ, "QWARS_DATABASE": f"sqlite:///{folder / 'qwars.sqlite3'}"}
    lessons = sys.argv[2:] or ["01-soldiers", heaviest_lesson()]
    with (
        serving([*QWARS, "--no-browser", "--port", str(free_port())], ours, environment) as app,
        serving([*voila, f"--port={free_port()}"], bare) as peer,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        visits = [
            (
                measure(browser, app, CLASSIC, "pointerup"),
                measure(browser, peer, "", "pointerdown"),
                *(measure_lesson(browser, app, name) for name in lessons),
            )
            for _ in range(LOADS + 1)
        ][1:]
    print(f"{'median of ' + str(LOADS) + ' visits':22} {'game':>8} {'bare':>8} {'ratio':>7}")
    for index, name in enumerate(("first paint, ms", "click to paint, ms", "kernel memory, MB")):
        game, plain = (median(visit[which][index] for visit in visits) for which in (0, 1))
        print(f"{name:22} {game:8.1f} {plain:8.1f} {game / plain:7.2f}")
    bare_paint, _, bare_memory = (median(visit[1][i] for visit in visits) for i in range(3))
    rows = (
        ("first paint, ms", bare_paint),
        ("all boards, ms", bare_paint),
        ("kernel memory, MB", bare_memory),
    )
    for which, lesson in enumerate(lessons, 2):
        print(f"\n{lesson:22} {'lesson':>8} {'bare':>8} {'ratio':>7}")
        for index, (name, plain) in enumerate(rows):
            ours = median(visit[which][index] for visit in visits)
            print(f"{name:22} {ours:8.1f} {plain:8.1f} {ours / plain:7.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
