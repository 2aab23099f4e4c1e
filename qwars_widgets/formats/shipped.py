"""Where the notebooks and puzzles are: inside an installed package, or beside it in a checkout."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import QwarsError
from ..exercises.pattern import Exercise
from .exercise_files import load_exercise

_PACKAGE = Path(__file__).resolve().parent.parent
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

# `qwars lab` sets this to its copy, so that the app there shows the user's edits.
FOLDER_VARIABLE = "QWARS_FOLDER"


class Lesson(NamedTuple):
    """A lesson notebook, as its metadata describes it."""

    name: str
    title: str
    summary: str
    minutes: int


def content_folder() -> Path:
    """The folder that holds `notebooks/` and `puzzles/`."""
    return Path(os.environ.get(FOLDER_VARIABLE) or ROOT)


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """The matching files in name order, without hidden ones such as editors' checkpoints."""
    return sorted(
        path
        for path in folder.glob(pattern)
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )


def puzzles() -> tuple[list[Exercise], list[str]]:
    """The puzzles that load, and what is wrong with each of the others."""
    loaded, problems = [], []
    for path in visible_files(content_folder() / "puzzles", "**/*.toml"):
        try:
            loaded.append(load_exercise(path))
        except QwarsError as refusal:
            problems.append(str(refusal))
    return loaded, problems


def lessons() -> list[Lesson]:
    """The lessons in course order. A notebook that doesn't describe itself goes by its name."""
    found = []
    for path in visible_files(content_folder() / "notebooks" / "lessons", "*.ipynb"):
        try:
            metadata = json.loads(path.read_bytes())["metadata"]
            about = metadata["qwars"]
            lesson = Lesson(path.stem, metadata["title"], about["summary"], about["minutes"])
            found.append((int(about["order"]), lesson))
        except (ValueError, KeyError, TypeError):
            found.append((10**6, Lesson(path.stem, path.stem, "", 0)))
    return [lesson for _, lesson in sorted(found)]
