"""Building a circuit that turns an army into a target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..drawing.scene import Aside, Scene
from ..engine.circuit import Circuit
from ..engine.propagation import Trail, trace
from ..exercises.pattern import Attempt, Exercise
from ..formats.exercise_files import read_pattern
from ..game.hand import Hand
from .free_board import drawable
from .history import History
from .markup import Content, button, lesson_step, tag
from .panel import Event
from .solo import SoloBench
from .table import Options


def exercise_scene(exercise: Exercise, circuit: Circuit) -> Scene:
    """The exercise's army on a circuit, with the goal beside it."""
    target = exercise.goal.target
    sign = str(target)[0].replace("-", "−") if target.signed else ""
    aside = Aside("Goal", target.terms[0].pauli, sign)
    army = replace(exercise.army, signed=target.signed)
    return Scene(circuit, (trace(circuit, army),), aside=aside)


class PuzzleBench(SoloBench):
    """An exercise. The army marches by itself once the goal is met or the hand is empty."""

    def __init__(self, exercise: Exercise, options: Options | None = None) -> None:
        super().__init__(History(Attempt.at(exercise)), options)
        self._exercise = exercise
        self._hints_shown = 0

    @property
    def _shortfall(self) -> str | None:
        return self._history.now.shortfall(self._exercise)

    def _trails(self, circuit: Circuit) -> tuple[Trail, ...]:
        return exercise_scene(self._exercise, circuit).trails

    def _scene_of(self, attempt: Attempt) -> Scene:
        scene = exercise_scene(self._exercise, attempt.circuit)
        return replace(scene, last=attempt.placed[-1] if attempt.placed else None)

    def _changed(self, *, played: bool) -> None:
        if played and (not self._shortfall or not self._hand().playable):
            self._march_to(self._scene().length)
        else:
            self._refresh()

    def _do_hint(self, _event: Event) -> None:
        self._hints_shown += 1
        self._refresh()

    def _do_restart(self, _event: Event) -> None:
        while self._history.can_undo:
            self._history.undo()
        self._settle(played=False)

    def _verdict(self) -> Markup:
        shortfall, scene = self._shortfall, self._scene()
        if not shortfall and not self._animating:
            return self._status("Solved! The army arrives just as the goal has it.", "good")
        if shortfall and self._crossed >= scene.length and not self._anchor:
            advice = "" if self._hand().playable else " Undo, and try another way."
            return self._status(f"Not yet. {shortfall}{advice}", "bad")
        return self._status(
            (not self._anchor and self._march_words())
            or self._placing_words()
            or "The army sets out."
        )

    def _bench(self, style: str, onward: Content = None) -> Markup:
        exercise, solved = self._exercise, not (self._shortfall or self._animating)
        notes = [
            tag("p.note", tag("b", "Hint: "), hint) for hint in exercise.hints[: self._hints_shown]
        ]
        if solved:
            notes = [tag("p.note.good", exercise.explanation)] if exercise.explanation else []
        more_hints = not solved and self._hints_shown < len(exercise.hints)
        actions = tag(
            "div.row",
            onward if solved else None,
            button("Hint", "hint", disabled=not more_hints)
            if exercise.hints and not solved
            else None,
            button("Start again", "restart", disabled=not self._history.can_undo),
        )
        main = [self._stage(editable=self._gate is not None), self._controls()]
        side = [
            self._verdict(),
            self._menu(),
            tag("div.notes", notes, actions, aria_live="polite"),
            self._tools(),
        ]
        return self._table(main, side, style)


class Build(PuzzleBench):
    """A lesson step: add gates from `hand` so that `army` arrives as `target`.

    The sign counts only if the target has one. Any circuit that meets the goal is accepted.

    >>> Build("Make a Z.", Board(wires=1, columns=1), army="X", target="Z", hand={"H": 1})
    <Build>
    """

    def __init__(
        self,
        prompt: str,
        board: Board,
        *,
        army: str,
        target: str,
        hand: Mapping[str, int | str],
        hints: Sequence[str] = (),
        explanation: str = "",
    ) -> None:
        terrain, goal = drawable(board), read_pattern(target, board.wires)
        exercise = Exercise("", "", terrain, board._read(army), Hand.of(hand), goal)
        super().__init__(
            replace(exercise, hints=tuple(hints), prompt=prompt, explanation=explanation)
        )
        self._refresh()

    def _render(self) -> Markup:
        return lesson_step(
            "Build", self._exercise.prompt, self._bench("inline"), done=not self._shortfall
        )
