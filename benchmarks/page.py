"""The game's page beside a bare one-canvas notebook in stock Voila.

Run it with `python -m benchmarks.page`. Times are taken in the browser, and end when the visible
canvas is drawn to.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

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
const inked = new WeakSet(), context = CanvasRenderingContext2D.prototype;
for (const name of ["fill", "fillRect"]) {
    const original = context[name];
    context[name] = function (...args) { inked.add(this.canvas); original.apply(this, args); };
}
const drawImage = context.drawImage;
context.drawImage = function (source, ...args) {
    drawImage.call(this, source, ...args);
    if (inked.has(source)) paints.push(performance.now());
};
addEventListener(EVENT, () => { window.clicked = performance.now(); paints.length = 0; }, true);
"""


def measure(browser, served, path, acts_on):
    """One visit with an empty cache: first paint, click to paint, and the kernel's memory."""
    earlier = set(served.kernels())
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.add_init_script(STOPWATCH.replace("EVENT", repr(acts_on)))
    page = context.new_page()
    # Stock Voila links to two stylesheets on the internet. They fail at once, and go nowhere.
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    page.goto(served.url + path)
    first_paint = page.wait_for_function("paints[0]", timeout=120_000).json_value()
    page.wait_for_timeout(1500)
    clicks = []
    for index, cell in enumerate(CELLS):
        box = page.locator("canvas").bounding_box()
        page.mouse.move(
            *(centre(page, cell) if path else (box["x"] + 40 * index + 9, box["y"] + 99))
        )
        page.wait_for_timeout(200)
        page.mouse.down()
        page.mouse.up()
        clicks.append(page.wait_for_function("paints.length && paints[0] - clicked").json_value())
        page.wait_for_timeout(200)
    (kernel,) = set(served.kernels()) - earlier
    memory = kernel.memory_info().rss / 1e6
    context.close()
    return first_paint, median(clicks), memory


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
    with (
        serving([*QWARS, "--no-browser", "--port", str(free_port())], ours) as app,
        serving([*voila, f"--port={free_port()}"], bare) as peer,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        visits = [
            (measure(browser, app, CLASSIC, "pointerup"), measure(browser, peer, "", "pointerdown"))
            for _ in range(LOADS + 1)
        ][1:]
    print(f"{'median of ' + str(LOADS) + ' visits':22} {'game':>8} {'bare':>8} {'ratio':>7}")
    for index, name in enumerate(("first paint, ms", "click to paint, ms", "kernel memory, MB")):
        game, plain = (median(visit[which][index] for visit in visits) for which in (0, 1))
        print(f"{name:22} {game:8.1f} {plain:8.1f} {game / plain:7.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
