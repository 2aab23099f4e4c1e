"""Any exercise file as a step of a lesson."""

from os import PathLike, fspath
from pathlib import Path

from markupsafe import Markup

from ..exercises.files import load_exercise
from .benches import exercise_table
from .exercise_table import Setting
from .panel import Panel, slot


class Challenge(Panel):
    """A lesson step: the exercise in a file, whatever its goal.

    >>> Challenge("puzzles/01-first-steps/05-three-from-one.toml")
    <Challenge>
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        exercise = load_exercise(Path(path))
        super().__init__()
        label = "Build" if exercise.goal.kind == "pattern" else exercise.goal.name
        self._board = exercise_table(exercise, Setting(label, fspath(path)))
        self._refresh()

    def _render(self) -> Markup:
        return slot(self._board)

    def close(self) -> None:
        if board := getattr(self, "_board", None):
            board.close()
        super().close()
