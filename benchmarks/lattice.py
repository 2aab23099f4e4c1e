"""Adding a fault and stepping a layer on a noisy surface code, beside a move in the 5 × 5 game.

Run it with `python -m benchmarks.lattice`. Times are taken in the browser, from a click until a
visible canvas is drawn to, and each is a median.
"""

import os
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.page import click_to_paint, open_page
from tests.browser.driving import CLASSIC, press, record, type_moves
from tests.servers import QUIET, QWARS, find_browser, free_port, serving

DISTANCES = (7, 11)
# Long enough for the page to have finished with one click before the next.
PAUSE_MS = 700


def timed_click(page, button):
    button.hover()
    page.wait_for_timeout(PAUSE_MS)
    page.mouse.down()
    page.mouse.up()
    return page.wait_for_function("paints.length && paints[0] - clicked").json_value()


def measure_lattice(browser, app, distance):
    """Seconds to make the code with its noise, and milliseconds for a fault and for a step."""
    page, _ = open_page(browser, app, "/?view=sandbox", "pointerup")
    began = perf_counter()
    type_moves(page, f"surface code {distance}", "noise 0.001")
    opening = perf_counter() - began
    faults = []
    for x in range(1, 15, 2):
        count = record(page).count()
        faults.append(timed_click(page, page.get_by_role("button", name=f"at ({x}, 5)")))
        record(page).nth(count).wait_for(state="attached")
    press(page, "Next layer")
    steps = [timed_click(page, page.get_by_role("button", name="Next layer")) for _ in range(14)]
    page.context.close()
    return opening, median(faults), median(steps)


def main(folder):
    environment = {**os.environ, "QWARS_DATABASE": f"sqlite:///{folder / 'qwars.sqlite3'}"}
    with (
        serving([*QWARS, "--no-browser", "--port", str(free_port())], folder, environment) as app,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        page, _ = open_page(browser, app, CLASSIC, "pointerup")
        page.wait_for_timeout(1500)
        move = click_to_paint(page, on_board=True)
        page.context.close()
        print(f"a move in the game      {move:7.1f} ms")
        for distance in DISTANCES:
            opening, *times = measure_lattice(browser, app, distance)
            print(f"\ndistance {distance}, with as many rounds, opens in {opening:.1f} s")
            for name, time in zip(("adding a fault", "stepping a layer"), times, strict=True):
                print(f"{name:23} {time:7.1f} ms {time / move:6.2f} ×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
