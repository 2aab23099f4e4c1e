"""Where the notebooks and puzzles are: inside an installed package, or beside it in a checkout."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import QwarsError, quoted
from ..exercises.exercise import Exercise
from .document import Document, FileError, decode, read_bytes
from .exercise_files import read_exercise
from .lesson_files import Lesson, read_lesson

_PACKAGE = Path(__file__).resolve().parent.parent
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

# `qwars lab` sets this to its copy, so that the app there shows the user's edits.
FOLDER_VARIABLE = "QWARS_FOLDER"


class Pack(NamedTuple):
    name: str
    title: str
    summary: str
    puzzles: tuple[Exercise, ...]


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


def exercise_paths(folder: Path) -> list[Path]:
    return visible_files(folder, "**/*.[tT][oO][mM][lL]")


def packs() -> tuple[list[Pack], list[str]]:
    """A pack for each folder of puzzles, and what is wrong with each file that doesn't load."""
    root = content_folder() / "puzzles"
    by_folder: dict[Path, list[Exercise]] = {}
    problems, ids = [], set()
    for path in exercise_paths(root):
        try:
            puzzle = _puzzle(str(path.relative_to(root)), read_bytes(path), path.parent)
            if puzzle.id in ids:
                cause = f"Another puzzle has the id {quoted(puzzle.id)}."
                raise FileError(str(path.relative_to(root)), None, cause)
            ids.add(puzzle.id)
            by_folder.setdefault(path.parent, []).append(puzzle)
        except QwarsError as refusal:
            problems += str(refusal).splitlines()
    return [_pack(folder, puzzles) for folder, puzzles in by_folder.items()], problems


@lru_cache(maxsize=1024)
def _puzzle(name: str, content: bytes, folder: Path) -> Exercise:
    return read_exercise(Document(name, content, folder))


def _pack(folder: Path, puzzles: list[Exercise]) -> Pack:
    """Its README.md gives a heading and a summary. A number before its name only orders it."""
    name = re.sub(r"^\d+-", "", folder.name)
    try:
        about = decode("README.md", read_bytes(folder / "README.md"))
    except FileError:
        about = ""
    heading, _, rest = about.strip().partition("\n")
    title = heading.strip("# ") or name.replace("-", " ").capitalize()
    return Pack(name, title, " ".join(rest.strip().split("\n\n")[0].split()), tuple(puzzles))


def lessons() -> list[Lesson]:
    """The lessons in course order."""
    paths = visible_files(content_folder() / "notebooks" / "lessons", "*.ipynb")
    found = (read_lesson(path.stem, path.read_bytes()) for path in paths)
    return sorted(found, key=lambda lesson: lesson.order)
