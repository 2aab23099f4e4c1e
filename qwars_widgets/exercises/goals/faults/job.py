"""What a circuit has to do when nothing goes wrong."""

from dataclasses import dataclass
from functools import cached_property

from ....engine.circuit import Circuit
from ....engine.codes import Code
from ....engine.errors import listed
from ....engine.flows import origins
from ....engine.notation import Cell
from ....engine.pauli import Term, sparse


@dataclass(frozen=True)
class Job:
    """Measure some stabilizers and disturb nothing else, or else prepare their state from |0…0⟩.

    Wires that the code doesn't touch start as |0⟩. Either way, each detector has to be fixed.
    """

    code: Code
    measures: tuple[tuple[Cell, str], ...] = ()
    prepares: bool = False

    def duty(self) -> str:
        if self.prepares:
            return "prepare the state with the code's stabilizers from |0…0⟩"
        kept = "leave the encoded data undisturbed"
        return f"{self.brief()}, and {kept}" if self.measures else kept

    def brief(self) -> str:
        if self.measures:
            return f"measure {listed(f'{sparse(p)} at {cell}' for cell, p in self.measures)}"
        return "prepare the state" if self.prepares else "keep the data"

    @cached_property
    def _kept(self) -> tuple[str, ...]:
        code = self.code
        encoded = () if self.prepares else (*code.logicals, *code.commuting)
        return (*code.stabilizers, *encoded)

    def shortfall(self, circuit: Circuit) -> str | None:
        """How the circuit fails at its job, or None if it does it."""
        nothing = "I" * circuit.wires
        measured = {cell for cell, _ in self.measures}
        flags = {
            f"D{index}": detector.readouts
            for index, detector in enumerate(circuit.notes.detectors)
            if len(detector.readouts) != 1 or detector.readouts[0] not in measured
        }
        flags |= {f"L{n}": parity.readouts for n, parity in enumerate(circuit.notes.observables)}
        ends = [
            *((nothing, (cell,)) for cell, _ in self.measures),
            *((operator, ()) for operator in self._kept),
            *((nothing, readouts) for readouts in flags.values()),
        ]
        starts = map(self._on_inputs, origins(circuit, ends))
        for (cell, operator), start in zip(self.measures, starts, strict=False):
            if start != Term(1.0, operator):
                found = f"It measures {_spoken(start)}." if start else "It is random."
                return f"The readout {cell} should measure {sparse(operator)}. {found}"
        for operator, start in zip(self._kept, starts, strict=False):
            if self.prepares and start != Term(1.0, nothing):
                return (
                    f"The state that it prepares no longer has the stabilizer {sparse(operator)}."
                )
            if not self.prepares and start != Term(1.0, operator):
                return f"It disturbs the data: {sparse(operator)} doesn’t come through unchanged."
        for name, start in zip(flags, starts, strict=True):
            if not start or start.pauli != nothing:
                why = "depends on the data" if start else "is random"
                return f"{name} {why} even with no fault, so it can’t warn of one."
        return None

    def _on_inputs(self, start: Term | None) -> Term | None:
        """A wire that starts as |0⟩ fixes a Z, and leaves an X or a Y random."""
        if start is None:
            return None
        data = "I" * len(start.pauli) if self.prepares else self.code.on_data(start.pauli)
        fixed = all(
            full == kept or full == "Z" for full, kept in zip(start.pauli, data, strict=True)
        )
        return Term(start.coefficient, data) if fixed else None


def _spoken(term: Term) -> str:
    sign = "−" if term.coefficient < 0 else ""
    return sign + sparse(term.pauli) if term.pauli.strip("I") else "nothing"
