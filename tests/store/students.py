"""Tokens, and ways to look at a database without the code under test."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from qwars_widgets.progress.progress import Progress
from qwars_widgets.store.progress_rows import DatabaseKeeper

ADA = "ada-" + "a" * 28
BOB = "bob_" + "B" * 39
SAMPLES = Path(__file__).parents[1] / "samples"


def in_database(token):
    """A new page's progress, kept in the database that `QWARS_DATABASE` names."""
    return Progress(DatabaseKeeper(), token)


def stars(progress):
    return {item: result.stars for item, result in progress.results().items()}


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def kernel(code, *arguments):
    """Another process that has imported `in_database`."""
    start = "import os, sys\nfrom tests.store.students import in_database\n"
    return subprocess.Popen(
        [sys.executable, "-c", start + code, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=SAMPLES.parents[1],
    )


def output(process):
    printed, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return printed.splitlines()
