"""One state of the sandbox."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

from ..drawing.colours import TRACKS
from ..drawing.lattice.plan import Plan, check_lattice_size
from ..drawing.scene import can_draw, check_drawable
from ..engine.annotations import START
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.errors import LimitError, QwarsError
from ..engine.faults import Fault, combined
from ..engine.harm import Harm
from ..engine.notation import Cell
from ..engine.propagation import Trail, no_error, propagate, trace
from ..formats.toml.board_files import Study


def check_size(circuit: Circuit) -> None:
    """A circuit that is too large for a timeline may still have a lattice."""
    (check_lattice_size if circuit.notes.coordinates else check_drawable)(circuit)


class Case:
    """A study, with what has been worked out about it."""

    def __init__(self, study: Study, said: str = "", like: "Case | None" = None) -> None:
        check_size(study.circuit)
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
        self.trail: Callable[[Fault, bool], Trail] = (
            like.trail if like and same else lru_cache(maxsize=32)(self._trail)
        )
        # The earliest state with this circuit, which works out the lattice for them all.
        self.first: Case = like.first if like and same else self
        # A sum past the limit is refused now, while there is still a state to go back to.
        for fault in study.errors:
            self.trail(fault, False)

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.study.circuit) if self.first is self else self.first.plan

    @cached_property
    def has_timeline(self) -> bool:
        return can_draw(self.study.circuit) if self.first is self else self.first.has_timeline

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
