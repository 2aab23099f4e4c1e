"""Tokens, and ways to look at a database without the code under test."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ADA = "ada-" + "a" * 28
BOB = "bob_" + "B" * 39
SAMPLES = Path(__file__).parents[1] / "samples"


def stars(progress):
    return {item: result.stars for item, result in progress.results().items()}


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def kernel(code, *arguments):
    """Another process that has imported Progress."""
    start = "import os, sys\nfrom qwars_widgets.store.progress import Progress\n"
    return subprocess.Popen(
        [sys.executable, "-c", start + code, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def output(process):
    printed, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return printed.splitlines()
