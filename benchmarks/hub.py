"""What a JupyterHub user costs, and how fast PostgreSQL takes writes: `python -m benchmarks.hub`.

It needs the `test` and `hub` extras, Chromium, PostgreSQL and configurable-http-proxy.
"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import expect, sync_playwright

from qwars_widgets.progress.progress import Progress
from qwars_widgets.store.database import VARIABLE, Database
from qwars_widgets.store.progress_rows import DatabaseKeeper
from tests.browser.driving import pixels
from tests.hub import log_in, running_hub
from tests.postgresql import running_postgresql
from tests.servers import QUIET, find_browser

USERS = [f"student{number}" for number in range(6)]
WRITES = 300
IDLE_SECONDS = 20


def cpu(processes):
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def megabytes(processes):
    return [process.memory_full_info().pss / 1e6 for process in processes]


def measure_users(database, hub, browser):
    for user in USERS:
        page = browser.new_context().new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{hub.url}/hub/user-redirect/?view=room&invite=left")
        log_in(page, user)
        expect(page.get_by_role("img", name="QR code")).to_be_visible(timeout=120_000)
        pixels(page)
    kernels = hub.kernels()
    servers = [kernel.parent() for kernel in kernels]
    shared = [hub.process, *(each for each in hub.process.children() if each not in servers)]
    rows = database.sql("SELECT pid FROM pg_stat_activity WHERE usename = 'qwars'")
    backends = [psutil.Process(pid) for (pid,) in rows]
    print(f"{len(kernels)} users, each in a room. Memory is proportional set size.")
    print(f"The hub, its proxy and its culler: {sum(megabytes(shared)):.0f} MB")
    print(f"Connections to PostgreSQL, with the hub and this script: {len(backends)}")
    groups = {"server": servers, "kernel": kernels, "connection": backends}
    before = {name: cpu(processes) for name, processes in groups.items()}
    time.sleep(IDLE_SECONDS)
    for name, processes in groups.items():
        idle = (cpu(processes) - before[name]) / IDLE_SECONDS / len(processes)
        print(
            f"Each {name}: {median(megabytes(processes)):.0f} MB,",
            f"{before[name] / len(processes):.1f} s of CPU to start, {idle:.2%} of a core idle",
        )


def measure_writes(database):
    """Writers take turns, so the time of one save bounds them all."""
    os.environ[VARIABLE] = database.url
    with Database().writing():
        pass
    progress, times = Progress(DatabaseKeeper(), "a" * 48), []
    for number in range(WRITES):
        start = time.perf_counter()
        progress.keep_answer("step", [str(number)], done=False)
        times.append(time.perf_counter() - start)
    assert progress.problem is None
    print(
        f"Saving an answer, without fsync: {median(times) * 1000:.1f} ms,",
        f"and {min(times) * 1000:.1f} ms at best",
    )


if __name__ == "__main__":
    with running_postgresql() as database, TemporaryDirectory() as folder:
        measure_writes(database)
        with running_hub(Path(folder), database.url, USERS) as hub, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
            measure_users(database, hub, browser)
