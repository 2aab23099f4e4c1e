"""An exercise that is answered by placing gates."""

from markupsafe import Markup

from ..engine.gates import M
from ..exercises.exercise import Attempt, Exercise
from ..markup.tags import Content, button, tag
from .exercise_table import ExerciseTable, Setting
from .history import History
from .solo import SoloBench
from .table import Options


class PlacingBench(ExerciseTable, SoloBench):
    """The armies march by themselves once the goal is met or no move is left."""

    def __init__(self, exercise: Exercise, setting: Setting, options: Options | None) -> None:
        super().__init__(History(Attempt.at(exercise)), options)
        self._begin(exercise, setting)

    @property
    def _out_of_moves(self) -> bool:
        raise NotImplementedError

    def _verdict(self) -> Markup:
        raise NotImplementedError

    def _reference(self) -> Content:
        return None

    def _above(self) -> Content:
        return None

    @property
    def _solved(self) -> bool:
        return self._met and not self._animating

    @property
    def _spent(self) -> int:
        return len(self._history.now.moves)

    @property
    def _started(self) -> bool:
        return self._history.can_undo

    def _changed(self, *, played: bool) -> None:
        if played and self._met:
            self._succeeded()
        elif played and self._out_of_moves:
            self._missed()
        if played and self._scene().trails and (self._met or self._out_of_moves):
            self._march_to(self._scene().length)
        else:
            self._refresh()

    def _play(self, move: str) -> None:
        self._after(move)
        self._showing_answer = False
        super()._play(move)

    def _clear(self) -> None:
        self._history, self._anchor = History(self._history.past[0]), None
        self._halt(self._rest)

    def _show_answer(self, moves: tuple[str, ...]) -> None:
        for move in moves:
            self._history.add(self._after(move))
        self._settle(played=True)

    def _answer(self) -> list[str] | None:
        return None if self._showing_answer else list(self._history.now.moves)

    def _restore(self, answer: list[str]) -> None:
        self._replay(self._history.past[0], answer)
        if self._out_of_moves and not self._met:
            self._missed()
        marched = self._scene().trails and (self._met or self._out_of_moves)
        self._halt(self._scene().length if marched else self._rest)

    def _chips(self) -> list[str]:
        """The rules that bind this hand."""
        rules, gates = self._exercise.rules, self._exercise.hand.playable
        joins = any(gate.size == 2 for gate in gates) and self._exercise.terrain.wires > 2
        reach = "Neighbouring wires only" if rules.reach == "adjacent" else "Any two wires may join"
        edges = M in gates and not rules.m_on_edges
        return [reach] * joins + ["No M in the first or last column"] * edges

    def _body(self) -> Markup:
        rules = (tag("li.scores", chip) for chip in self._chips() if not self._solved)
        chips = tag("div.notes", tag("ul.chips", rules), hidden=self._solved)
        main = [self._above(), self._stage(editable=self._gate is not None), self._controls()]
        menu = tag("div", hidden=True) if self._solved else self._menu()
        stuck = not self._animating and (self._out_of_moves or self._history.now.refuted)
        take_back = button("Take back", "undo", "primary") if stuck and self._started else None
        side = [
            self._verdict(),
            menu,
            self._notes(take_back),
            chips,
            self._reference(),
            self._tools(),
        ]
        return self._table(main, side, self._setting.style)
