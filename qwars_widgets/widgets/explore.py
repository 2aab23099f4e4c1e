"""A small sandbox inside a lesson."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..engine.errors import QwarsError, quoted, suggestion
from ..engine.faults import read_fault
from ..exercises.step_content import study_content
from ..markup.tags import lesson_step, tag, text_entry
from .circuit_bench import Case
from .fault_words import fault_tools
from .sandbox import Sandbox
from .step import Step


class Explore(Sandbox, Step):
    """A lesson step: put faults on a fixed circuit, one at a time, and see what each does.

    `heat` starts with the heat map of "weight", "alarms" or "logical" flips.

    >>> Explore("Try a Z.", Board(wires=2, columns=2).place("CX b0 b1"), error="X@a0")
    <Explore>
    """

    _editable = False

    def __init__(
        self,
        prompt: str,
        board: Board,
        *,
        error: str = "",
        stabilizers: Sequence[str] = (),
        logicals: Sequence[str] = (),
        heat: str = "",
    ) -> None:
        self._name = self._prompt = prompt
        self._heat = heat
        super().__init__(
            board, errors=[error] * bool(error), stabilizers=stabilizers, logicals=logicals
        )
        if heat and heat not in (measures := self._case.harm.measures):
            raise QwarsError(
                f"There is no heat map {quoted(heat)} here. {suggestion(heat, measures)}"
            )
        self._tool = next((p for e in self._case.study.errors for _, p in e.paulis), "X")
        self._options.symbols = self._scene().layout.rows > 7
        self._refresh()

    def _after(self, move: str) -> Case:
        study = self._case.study
        errors = () if move.startswith("drop error") else (read_fault(move, study.circuit),)
        return Case(replace(study, errors=errors), move, self._case)

    def _content(self) -> object:
        return study_content(self._history.past[0].study)

    def _answer(self) -> list[str] | None:
        return list(self.errors) if self._done else None

    def _restore(self, answer: list[str]) -> None:
        (move,) = answer or ["drop error 1"]
        self._play(move)

    @property
    def _done(self) -> bool:
        return self._history.can_undo

    def _render(self) -> Markup:
        stepped = self._crossed != self._rest
        main = [self._stage(editable=True, camp=True), self._controls()]
        side = [
            self._status((stepped and self._march_words()) or self._placing_words()),
            tag("section.menu", tag("div.tools.large-tools", fault_tools(self._tool))),
            tag("div.notes", self._error_list(), aria_live="polite"),
            tag("div.stack", self._outcome_list()),
            self._heat_row(),
            text_entry("Move", "move", "such as X@b1", "Enter"),
            self._switches("symbols"),
        ]
        table = self._table(main, side, "inline")
        return lesson_step("Explore", self._prompt, table, done=self._done)
