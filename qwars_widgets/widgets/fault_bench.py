"""Find the fault: one fault on a fixed circuit."""

from markupsafe import Markup

from ..drawing.scene import Scene
from ..engine.faults import Fault, combined, read_fault
from ..exercises.exercise import Exercise
from ..exercises.find_fault import FindFault, check_single
from ..exercises.hazard import Judgement
from ..exercises.scenes import fault_scene
from ..markup.tags import button, tag, text_entry
from .exercise_table import ExerciseTable, Setting
from .fault_words import code_facts, fault_tools
from .panel import Event
from .table import Options


class FaultBench(ExerciseTable):
    """The student commits to a fault before seeing where it goes."""

    def __init__(
        self, exercise: Exercise, setting: Setting, options: Options | None = None
    ) -> None:
        assert isinstance(exercise.goal, FindFault)
        super().__init__(options)
        self._goal, self._circuit, self._tool = exercise.goal, exercise.terrain, "X"
        self._clear()
        self._begin(exercise, setting)

    def _clear(self) -> None:
        self._choose(None)

    def _choose(self, fault: Fault | None) -> None:
        if fault:
            check_single(fault, self._circuit)
        self._fault, self._committed, self._showing_answer = fault, False, False
        self._drawn = fault_scene(self._circuit, fault)
        self._halt(self._rest)

    def _scene(self) -> Scene:
        return self._drawn

    @property
    def _rest(self) -> int:
        """At the fault; but just before a measurement, whose readout is part of the answer."""
        if not self._fault:
            return 0
        return self._fault.cells[0].column + (not self._fault.flips)

    @property
    def _judgement(self) -> Judgement | None:
        return (
            self._goal.judge(self._circuit, self._fault)
            if self._fault and self._committed
            else None
        )

    @property
    def _met(self) -> bool:
        judgement = self._judgement
        return bool(judgement and judgement.harmful)

    @property
    def _solved(self) -> bool:
        return self._met and not self._animating

    @property
    def _spent(self) -> int:
        return self._misses + 1

    @property
    def _started(self) -> bool:
        return False

    def _march_to(self, destination: int) -> None:
        super()._march_to(destination if self._committed else self._rest)

    def _do_tool(self, event: Event) -> None:
        self._tool = event["value"]
        self._refresh()

    def _do_drop(self, event: Event) -> None:
        """A soldier on the other end of a two-wire gate joins the fault. Any other replaces it."""
        cell = self._cell(event["cell"])
        fault, old = read_fault(f"{self._tool}@{cell}", self._circuit), self._fault
        gate = self._circuit.occupied.get(cell) if cell else None
        if (
            old
            and gate
            and gate.gate.unitary
            and not self._committed
            and set(old.cells) <= set(gate.cells)
        ):
            kept = Fault(tuple(pauli for pauli in old.paulis if pauli[0] != cell))
            fault = kept if fault.paulis[0] in old.paulis else combined([kept, fault])
        self._choose(fault if fault.cells else None)
        self._refresh()

    def _do_move(self, event: Event) -> None:
        self._choose(read_fault(event["text"], self._circuit))
        self._do_commit(event)

    def _do_commit(self, event: Event) -> None:
        if self._fault and not self._committed:
            self._committed = True
            self._succeeded() if self._met else self._missed()
        self._do_evolve(event)

    def _show_answer(self, moves: tuple[str, ...]) -> None:
        self._choose(read_fault(moves[0], self._circuit))
        self._showing_answer = True
        self._do_commit({})

    def _answer(self) -> list[str] | None:
        return [str(self._fault)] if self._committed and not self._showing_answer else None

    def _restore(self, answer: list[str]) -> None:
        (text,) = answer
        self._choose(read_fault(text, self._circuit))
        self._committed = True
        self._halt(self._scene().length)

    def _verdict(self) -> Markup:
        judgement = self._judgement
        if not self._fault:
            return self._status("Pick a soldier, and then a cell: the fault strikes just after it.")
        if not judgement:
            return self._status(f"Your fault is {self._fault}. Move it, or set it off.")
        if self._animating:
            return self._status("The fault spreads…")
        words = f"{self._fault} {judgement.words}."
        return (
            self._success(words) if judgement.harmful else self._status(f"Not yet. {words}", "bad")
        )

    def _body(self) -> Markup:
        go = button("Set it off", "commit", "primary", disabled=not self._fault or self._committed)
        main = [self._stage(editable=True), self._controls(enabled=self._committed)]
        side = [
            self._verdict(),
            tag(
                "section.menu",
                tag("h3", "Faults"),
                tag("div.tools.large-tools", fault_tools(self._tool)),
            ),
            self._notes(go),
            code_facts(self._circuit, self._goal.hazard.code),
            text_entry("Move", "move", "such as X@b2", "Enter"),
            self._switches("symbols", "slow"),
        ]
        return self._table(main, side, self._setting.style)
