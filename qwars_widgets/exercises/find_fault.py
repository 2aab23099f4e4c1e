"""The goal of placing one fault that does a stated harm."""

from dataclasses import dataclass

from ..engine.annotations import START, Site, every_pauli
from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError
from ..engine.faults import Fault, gate_sites
from ..engine.notation import Cell
from ..engine.propagation import no_error, propagate
from ..engine.sweep import Sweep
from ..search.budget import Budget
from .exercise import Exercise, Goal, Solutions
from .hazard import Hazard, Judgement, effect_of


def check_single(fault: Fault, circuit: Circuit) -> None:
    """Refuse what is not one fault: a Pauli on a cell, two after one gate, or a wrong readout."""
    cells = fault.cells
    if not cells:
        raise IllegalMoveError("That is no fault at all.")
    if any(cell.column == START for cell in cells):
        raise IllegalMoveError("Name the cell that the fault comes after, as in X@b2.")
    if blocked := circuit.blocked.intersection(cells):
        raise IllegalMoveError(f"Cell {min(blocked)} is blocked, so no fault strikes there.")
    gate = circuit.occupied.get(cells[0])
    paired = gate and gate.gate.unitary and not fault.flips and set(cells) == set(gate.cells)
    if len(cells) > 1 and not paired:
        raise IllegalMoveError(
            "That is more than one fault. Only a two-wire gate can spoil two wires at once."
        )


@dataclass(frozen=True)
class FindFault(Goal):
    hazard: Hazard

    kind = "fault"
    efforts = (8, 15, 25, 45)
    guessed = True

    @property
    def name(self) -> str:
        return "Find the fault"

    def task(self) -> str:
        return f"Place one fault that {self.hazard}."

    def strings(self) -> tuple[tuple[str, str], ...]:
        code = self.hazard.code
        return tuple(("", operator) for operator in code.stabilizers + code.logicals)

    def particulars(self) -> object:
        return str(self.hazard)

    def judge(self, circuit: Circuit, fault: Fault) -> Judgement:
        check_single(fault, circuit)
        return self.hazard.judge(effect_of(propagate(circuit, no_error(circuit), fault=fault)))

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        circuit = exercise.terrain
        wires = [wire for wire in range(circuit.wires) if wire not in circuit.notes.hidden]
        cells = (Cell(column, wire) for column in range(circuit.columns) for wire in wires)
        sites = [*gate_sites(circuit, inputs=False), *(Site((c,), every_pauli(1)) for c in cells)]
        found: set[Fault] = set()
        for fault, effect in Sweep(circuit, sites, ends=True):
            budget.spend(1)
            if self.hazard.is_done_by(effect) and circuit.blocked.isdisjoint(fault.cells):
                found.add(fault)
        if not found:
            return None
        # The plainest example is one soldier, just after a gate.
        example = min(
            found,
            key=lambda f: (len(f.cells), f.cells[0] not in circuit.occupied, "Y" in str(f), f),
        )
        return Solutions(1, len(found), (str(example),))
