"""A board that scrolls and zooms, and takes faults as well as gates."""

from dataclasses import replace
from functools import cached_property, lru_cache

from markupsafe import Markup

from ..drawing.colours import TRACKS
from ..drawing.scene import Badge, Cursor, Overlay, Scene, check_drawable
from ..engine.annotations import START
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.errors import IllegalMoveError, LimitError, QwarsError
from ..engine.faults import Fault, combined, read_fault
from ..engine.gates import GATES, Gate
from ..engine.harm import Harm
from ..engine.notation import Cell
from ..engine.propagation import Trail, no_error, propagate, trace
from ..formats.edits import edit
from ..formats.toml.board_files import Study
from ..game.hand import Hand
from ..markup.tags import tag
from .circuit_tools import EVERY_GATE, gate_tools
from .fault_words import fault_tools, tool_button
from .history import History
from .panel import Event
from .table import Options
from .workbench import Workbench

FAULT_TOOLS = ("X", "Y", "Z", "flip")
# Past this many cells, redrawing for each move of the pointer would lag.
_MOST_HOVERED = 2_500


class Case:
    """One state of the sandbox, with what has been worked out about it."""

    def __init__(self, study: Study, said: str = "", like: "Case | None" = None) -> None:
        check_drawable(study.circuit)
        if len(study.errors) > len(TRACKS):
            raise LimitError(f"At most {len(TRACKS)} errors are followed at once. Remove one.")
        self.study, self.said = study, said
        same = like and replace(like.study, errors=study.errors) == study
        self.code: Code = (
            like.code
            if like and same
            else Code(study.circuit.wires, study.stabilizers, study.logicals)
        )
        self.harm: Harm = like.harm if like and same else Harm(study.circuit, self.code)
        self.trail = lru_cache(maxsize=32)(self._trail)
        # A sum past the limit is refused now, while there is still a state to go back to.
        for fault in study.errors:
            self.trail(fault, False)

    @cached_property
    def together(self) -> Fault | None:
        """All the errors at once, where there are several and that can be followed."""
        fault = combined(self.study.errors)
        try:
            return fault if self.study.errors[1:] and self.trail(fault, False) else None
        except QwarsError:
            return None

    def _trail(self, fault: Fault, backward: bool) -> Trail:
        circuit = self.study.circuit
        if not backward:
            return trace(circuit, no_error(circuit), fault=fault)
        # A string from the left edge sets out from the right one instead.
        last = circuit.columns - 1
        paulis = ((Cell(last, at.wire) if at.column == START else at, p) for at, p in fault.paulis)
        fault = combined(Fault((pauli,)) for pauli in paulis)
        trail = trace(circuit, no_error(circuit), backward=True, fault=fault)
        first = max((at.column for at, _ in fault.paulis), default=last)
        there = Fault(tuple((Cell(0, at.wire), p) for at, p in fault.paulis if at.column == first))
        waiting = propagate(Circuit(circuit.wires, 1), no_error(circuit), fault=there)
        if first == last:
            return replace(trail, start=waiting)
        steps = (s._replace(after=waiting) if s.column == first + 1 else s for s in trail.steps)
        return replace(trail, steps=tuple(steps))


class CircuitBench(Workbench[Case]):
    """One error is in front, with soldiers. The others leave only their tracks."""

    def __init__(self, study: Study) -> None:
        super().__init__(History(Case(study)), Options(symbols=True))
        self._tool: str | None = "X"  # None while a gate is in hand
        self._front = len(study.errors) - 1  # one past the last is all of them together
        self._backward = False
        self._halt(self._rest)

    @property
    def _case(self) -> Case:
        return self._history.now

    @property
    def _fault(self) -> Fault | None:
        errors = self._case.study.errors
        if self._front >= len(errors) and self._case.together:
            return self._case.together
        return errors[min(self._front, len(errors) - 1)] if errors else None

    @property
    def _rest(self) -> int:
        if not self._fault or not self._fault.paulis:
            return 0
        columns = [at.column for at, _ in self._fault.paulis]
        if self._backward:
            last = self._case.study.circuit.columns - 1
            return min(0 if START in columns else last - max(columns), self._scene().length)
        return min(columns) + 1

    def _overlay(self) -> Overlay:
        case, errors = self._case, list(enumerate(self._case.study.errors))
        behind = [] if self._fault is case.together else [e for e in errors if e[1] != self._fault]
        return Overlay(
            faults=tuple(Badge(cell, str(n + 1), n) for n, error in errors for cell in error.cells),
            tracks=tuple((case.trail(error, self._backward), n) for n, error in behind),
            shade=next((n for n, error in errors if error is self._fault), None),
        )

    def _scene_of(self, case: Case) -> Scene:
        circuit, fault = case.study.circuit, self._fault
        struck = {cell.wire for error in case.study.errors for cell in error.cells}
        circuit = replace(
            circuit, notes=replace(circuit.notes, hidden=circuit.notes.hidden - struck)
        )
        trails = (case.trail(fault, self._backward),) if fault else ()
        ledger = any(len(step.after.terms) > 1 for trail in trails for step in trail.steps)
        return Scene(circuit, trails, ledger=ledger, overlay=self._overlay())

    def _redraw(self) -> None:
        self._drawn = None
        self._settle(played=False)

    def _after(self, move: str) -> Case:
        return Case(edit(self._case.study, move), " ".join(move.split()), self._case)

    def _check(self, move: str) -> None:
        edit(self._case.study, move)

    def _partners(self, gate: Gate, first: Cell) -> tuple[Cell, ...]:
        scene = self._scene()
        column = (Cell(first.column, wire) for wire in scene.layout.shown)
        taken = scene.circuit.occupied.keys() | scene.circuit.blocked
        free = [cell for cell in column if cell not in taken]
        return tuple(cell for cell in free if cell != first) if first in free else ()

    def _play(self, move: str) -> None:
        case = self._after(move)
        if len(case.study.errors) > len(self._case.study.errors):
            self._front = len(case.study.errors) - 1
        self._history.add(case)
        self._settle(played=True)

    def _hand(self) -> Hand:
        return EVERY_GATE

    @property
    def _gate(self) -> Gate | None:
        return None if self._tool else super()._gate

    def _preview(self, move: str) -> tuple[Trail, ...]:
        try:
            return (self._after(move).trail(self._fault, self._backward),) if self._fault else ()
        except QwarsError:
            return self._scene().trails

    def _cursor(self) -> Cursor | None:
        if self._tool and self._hover and self._hover.column != START and not self._animating:
            erased = (
                self._case.study.circuit.occupied.get(self._hover)
                if self._tool == "erase"
                else None
            )
            return Cursor(GATES["ID"], lifting=erased.cells if erased else (self._hover,))
        return super()._cursor()

    def _do_hover(self, event: Event) -> None:
        layout = self._scene().layout
        if layout.rows * layout.columns <= _MOST_HOVERED:
            super()._do_hover(event)

    def _do_pick(self, event: Event) -> None:
        self._tool = None
        super()._do_pick(event)

    def _do_tool(self, event: Event) -> None:
        if event["value"] in (*FAULT_TOOLS, "erase"):
            self._tool, self._anchor = event["value"], None
        self._refresh()

    def _do_edit(self, event: Event) -> None:
        self._play(event["value"])

    def _do_drop(self, event: Event) -> None:
        if not self._tool or not (cell := self._cell(event["cell"])):
            super()._do_drop(event)
            return
        self._hover, study = None, self._case.study
        here = [n for n, error in enumerate(study.errors, 1) if cell in error.cells]
        if self._tool == "erase" and (here or cell.column != START):
            self._play(f"drop error {here[-1]}" if here else f"-{cell}")
        elif self._tool == "erase" or (self._tool == "flip" and cell.column == START):
            raise IllegalMoveError("Pick a cell of the circuit for that.")
        else:
            text = f"{self._tool}{cell.wire}" if cell.column == START else f"{self._tool}@{cell}"
            fault = read_fault(text, study.circuit)
            again = fault in study.errors
            self._play(f"drop error {study.errors.index(fault) + 1}" if again else text)

    def _do_front(self, event: Event) -> None:
        self._front = int(event["value"])
        self._redraw()

    def _do_direction(self, event: Event) -> None:
        backward = bool(event["value"])
        for fault in self._case.study.errors:
            self._case.trail(fault, backward)
        self._backward = backward
        self._redraw()

    def _placing_words(self) -> str:
        if self._tool == "erase":
            return "Pick a gate or a fault to remove."
        if self._tool == "flip":
            return "Pick a measurement, to make its readout wrong."
        if self._tool:
            return f"Pick a cell, and the {self._tool} fault strikes just after it."
        return super()._placing_words()

    def _example(self) -> str:
        return "H a0 or X@b1"

    def _toolbar(self) -> Markup:
        tools = fault_tools(self._tool), tool_button("erase", "Erase", "Erase", self._tool)
        return tag(
            "div.toolbar", tag("div.tools", tools), gate_tools(self._gate, self._options.symbols)
        )
