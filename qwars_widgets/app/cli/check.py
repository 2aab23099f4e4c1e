"""What `qwars check` does and prints."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console

from ...content import library
from ...engine.errors import QwarsError, counted, quoted
from ...exercises.checking import LEVELS, Verdict, check_exercise
from ...exercises.exercise import Exercise
from ...exercises.files import read_exercise
from ...exercises.symmetry import fingerprint
from ...formats.files import FileError, Mistakes, read_bytes
from ...formats.toml.document import Document
from ...search.budget import Budget


def check_files(paths: Sequence[Path], seconds: float) -> bool:
    """Report on each file, and say whether all are sound. Mistakes go to standard error."""
    if not seconds > 0:
        raise QwarsError(f"The time limit is a number of seconds above 0, not {seconds:g}.")
    files = list(dict.fromkeys(exercise_files(paths)))
    seen: dict[tuple[str, str], str] = {}
    unsound = 0
    for number, path in enumerate(files, 1):
        try:
            with Console(stderr=True).status(f"Checking {number} of {len(files)}"):
                line = _check(Document(str(path), read_bytes(path), path.parent), seconds, seen)
            print(line, flush=True)
        except FileError as error:
            unsound += 1
            print(error, file=sys.stderr, flush=True)
    print(f"Checked {counted(len(files), 'file')}: {len(files) - unsound} sound, {unsound} not.")
    return not unsound


def exercise_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            if not (found := library.exercise_paths(path)):
                raise FileError(str(path), None, "The folder holds no .toml file.")
            yield from found
        else:
            read_bytes(path)
            yield path


def _check(document: Document, seconds: float, seen: dict[tuple[str, str], str]) -> str:
    exercise, mistakes = read_exercise(document), Mistakes()
    verdict = check_exercise(exercise, Budget(seconds))
    for cause, key in verdict.flaws:
        advice = " Allow more with --seconds." * verdict.cut_short
        mistakes.add(document.error(cause + advice, *key))
    for key_name, value, cause in (
        ("id", exercise.id, f"The id {quoted(exercise.id)} is also that of"),
        ("goal", fingerprint(exercise), "Up to symmetry, this is the same exercise as"),
    ):
        if (first := seen.setdefault((key_name, value), document.name)) != document.name:
            mistakes.add(document.error(f"{cause} {first}.", key_name))
    mistakes.report()
    return f"{document.name}: {_summary(exercise, verdict)}"


def _summary(exercise: Exercise, verdict: Verdict) -> str:
    assert verdict.solutions
    length, number, example = verdict.solutions
    kind, shown = exercise.goal.kind, ", ".join(example)
    if exercise.goal.guessed:
        found = f"{counted(number, 'right answer')}: {shown}"
    else:
        ways = f"{counted(number, 'solution')}:"
        if kind == "mate":
            ways = f"{counted(number, 'right first move')}. With the best replies:"
        found = f"Shortest is {counted(length, 'move')}, with {ways} {shown}"
    estimate = f"{verdict.difficulty} of {len(LEVELS)}"
    return f"ok. {exercise.goal.name}. {found}. Estimated difficulty {estimate}."
