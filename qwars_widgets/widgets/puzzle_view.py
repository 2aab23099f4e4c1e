"""One puzzle of the app."""

from collections.abc import Callable

from markupsafe import Markup

from ..exercises.pattern import Exercise
from .markup import address, tag
from .puzzle import PuzzleBench
from .table import Options


class PuzzleView(PuzzleBench):
    def __init__(
        self,
        exercise: Exercise,
        following: Exercise | None,
        options: Options,
        on_solved: Callable[[str], None],
    ) -> None:
        super().__init__(exercise, options)
        self._following, self._on_solved = following, on_solved
        self._refresh()

    def _changed(self, *, played: bool) -> None:
        if not self._shortfall:
            self._on_solved(self._exercise.id)
        super()._changed(played=played)

    def _render(self) -> Markup:
        exercise, following = self._exercise, self._following
        onward = (
            tag(
                "a.button.primary", "Next puzzle", href=address(view="puzzles", puzzle=following.id)
            )
            if following
            else tag("a.button.primary", "All puzzles", href=address(view="puzzles"))
        )
        task = (
            exercise.prompt
            or f"Add gates so that {exercise.army.pauli} arrives as {exercise.goal.target}."
        )
        return tag(
            "div",
            tag("header.heading", tag("h1", exercise.title), tag("p", task)),
            self._bench("", onward),
        )
