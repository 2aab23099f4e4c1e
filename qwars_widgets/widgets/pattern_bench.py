"""Building a circuit that turns an army into a target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..drawing.scene import Scene
from ..engine.circuit import Circuit
from ..engine.errors import QwarsError
from ..engine.pauli import read_pauli
from ..engine.propagation import Trail
from ..exercises.exercise import Attempt, Exercise
from ..exercises.goal_files import make_pattern, read_target
from ..exercises.pattern import Pattern, spoken
from ..exercises.scenes import pattern_scene
from ..game.hand import Hand
from ..game.placing import placements
from ..markup.tags import Content, button, tag
from .exercise_table import Setting
from .free_board import drawable
from .panel import Event
from .placing_bench import PlacingBench
from .table import Options


class PatternBench(PlacingBench):
    """Where several armies cross the same circuit, the board shows one at a time."""

    def __init__(
        self, exercise: Exercise, setting: Setting, options: Options | None = None
    ) -> None:
        assert isinstance(exercise.goal, Pattern)
        self._goal, self._army = exercise.goal, 0
        super().__init__(exercise, setting, options)

    @property
    def _met(self) -> bool:
        return all(self._goal.met(self._history.now.circuit))

    @property
    def _out_of_moves(self) -> bool:
        attempt = self._history.now
        return not any(placements(attempt.circuit, attempt.hand, attempt.rules))

    def _trails(self, circuit: Circuit) -> tuple[Trail, ...]:
        return pattern_scene(self._goal, circuit, self._army).trails

    def _scene_of(self, attempt: Attempt) -> Scene:
        scene = pattern_scene(self._goal, attempt.circuit, self._army)
        return replace(scene, last=attempt.placed[-1] if attempt.placed else None)

    def _follow(self, army: int) -> None:
        self._army, self._drawn = army, None

    def _do_follow(self, event: Event) -> None:
        self._follow(range(len(self._goal.armies))[int(event["value"])])
        self._settle(played=False)

    def _missed(self) -> None:
        super()._missed()
        self._follow(self._goal.met(self._history.now.circuit).index(False))

    def _above(self) -> Content:
        goal = self._goal
        if len(goal.armies) == 1:
            return None
        known = self._options.preview or self._crossed >= self._scene().length
        tabs = (
            button(
                f"{spoken(army)} → {spoken(target)}{(' ✓' if met else ' ✗') * known}",
                "follow",
                "met" * (met and known),
                value=index,
                aria_pressed=str(index == self._army).lower(),
            )
            for index, (army, target, met) in enumerate(
                zip(goal.armies, goal.targets, goal.met(self._history.now.circuit), strict=True)
            )
        )
        return tag("div.tabs", tabs, role="group", aria_label="The army on show")

    def _verdict(self) -> Markup:
        if self._solved:
            who = "The army" if len(self._goal.armies) == 1 else "Each army"
            return self._success(f"{who} arrives just as the goal has it.")
        if self._crossed >= self._scene().length and not (self._anchor or self._met):
            shortfall = self._goal.shortfall(self._history.now.circuit, self._army)
            shortfall = shortfall or "This army arrives as it should, but another doesn’t."
            advice = " Take a gate back." * self._out_of_moves
            return self._status(f"Not yet. {shortfall}{advice}", "bad")
        return self._status(
            (not self._anchor and self._march_words())
            or self._placing_words()
            or ("The army sets out." if self._animating else "Press Evolve to march.")
        )


class Build(PatternBench):
    """A lesson step: add gates from `hand` so that `army` arrives as `target`.

    The sign counts only if the target has one. Any circuit that meets the goal is accepted.
    With lists, each army has to arrive as its own target.

    >>> Build("Make a Z.", Board(wires=1, columns=1), army="X", target="Z", hand={"H": 1})
    <Build>
    """

    def __init__(
        self,
        prompt: str,
        board: Board,
        *,
        army: str | Sequence[str],
        target: str | Sequence[str],
        hand: Mapping[str, int | str],
        hints: Sequence[str] = (),
        explanation: str = "",
    ) -> None:
        terrain = drawable(board)
        armies, targets = ([each] if isinstance(each, str) else each for each in (army, target))
        if len(armies) != len(targets) or not armies:
            raise QwarsError("Give one target for each army.")
        goal = make_pattern(
            [read_pauli(text, board.wires) for text in armies],
            [read_target(text, board.wires) for text in targets],
        )
        exercise = Exercise(
            terrain, goal, Hand.of(hand), prompt=prompt, hints=tuple(hints), explanation=explanation
        )
        super().__init__(exercise, Setting("Build", prompt))
