"""The predict goal: the army that comes out, the army that went in, or what it sets off."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from ..engine.circuit import Circuit
from ..engine.errors import NotationError, counted, listed, quoted
from ..engine.faults import Fault, read_fault
from ..engine.linear import Span, pack, unpack
from ..engine.notation import column_name
from ..engine.pauli import PauliSum, clashes, commute, read_pauli, single, sparse, weight
from ..engine.propagation import Trail, no_error, propagate, trace
from ..search.budget import Budget
from .exercise import Exercise, Goal, Solutions
from .misprediction import first_mistake, meeting, wrong_origin
from .pattern import spoken

Ask = Literal["out", "in", "syndrome", "readouts", "detectors"]
_QUESTIONS = {
    "out": "What arrives",
    "syndrome": "Which checks does it set off when it arrives",
    "readouts": "Which readouts does it flip",
    "detectors": "Which detectors fire",
}
_LONGEST_DENSE = 9


@dataclass(frozen=True)
class Prediction(Goal):
    """`army` is the one that sets out or, where that is asked for, the one that arrives.

    Its sign counts if it has one, and a fault may join it on the way. An answer that is not an
    army has a bit for each stabilizer, readout or detector.
    """

    army: PauliSum
    ask: Ask = "out"
    stabilizers: tuple[str, ...] = ()
    fault: Fault | None = None

    kind = "predict"
    efforts = (2, 4, 7, 11)
    guessed = True

    def task(self) -> str:
        sign = ", and with what sign" * self.army.signed
        if self.ask == "in":
            return f"{spoken(self.army)} has arrived. What set out{sign}?"
        start = (
            f"The fault {self.fault} strikes." if self.fault else f"{spoken(self.army)} sets out."
        )
        return f"{start} {_QUESTIONS[self.ask]}{sign}?"

    def strings(self) -> tuple[tuple[str, str], ...]:
        given = ("", str(self.army)) if self.ask == "in" else (str(self.army), "")
        return given, *(("", stabilizer) for stabilizer in self.stabilizers)

    def particulars(self) -> object:
        return self.ask, self.fault

    def labels(self, circuit: Circuit) -> list[str]:
        """What each bit of the answer stands for. There are none where the answer is an army."""
        if self.ask == "readouts":
            return [str(placed.cells[0]) for placed in circuit.readouts]
        if self.ask == "detectors":
            return [f"D{index}" for index in range(len(circuit.notes.detectors))]
        return [sparse(s) if len(s) > _LONGEST_DENSE else s for s in self.stabilizers]

    def trail(self, circuit: Circuit, start: PauliSum | None = None) -> Trail:
        return trace(circuit, start or self.army, fault=self.fault)

    def read_army(self, text: str) -> PauliSum:
        term = read_pauli(text, len(self.army.terms[0].pauli))
        return PauliSum((term,), signed=self.army.signed)

    def read_bits(self, circuit: Circuit, text: str) -> str:
        bits, labels = re.sub(r"[\s,]", "", text), self.labels(circuit)
        if len(bits) != len(labels) or bits.strip("01"):
            size = counted(len(labels), "digit")
            raise NotationError(f"The answer is {size}, each 0 or 1, not {quoted(text)}.")
        return bits

    def mistake(self, circuit: Circuit, answer: str) -> str | None:
        """Where an answer goes wrong, or None if it is right."""
        if self.ask == "out":
            return first_mistake(circuit, self.army, self.read_army(answer), self.fault)
        if self.ask == "in":
            return wrong_origin(circuit, self.read_army(answer), self.army)
        trail = self.trail(circuit)
        pairs = zip(self.read_bits(circuit, answer), self._bits(circuit, trail.end), strict=True)
        wrong = next((index for index, (said, bit) in enumerate(pairs) if said != bit), None)
        return None if wrong is None else self._reason(circuit, trail, wrong)

    def _bits(self, circuit: Circuit, end: PauliSum) -> str:
        if self.ask == "syndrome":
            return "".join("10"[commute(end.terms[0].pauli, s)] for s in self.stabilizers)
        ones = end.flips if self.ask == "readouts" else end.detectors
        return "".join("01"[index in ones] for index in range(len(self.labels(circuit))))

    def _reason(self, circuit: Circuit, trail: Trail, index: int) -> str:
        end = trail.end
        if self.ask == "detectors":
            cells = circuit.notes.detectors[index].readouts
            flipped = [c for c in cells if circuit.readouts[circuit.occupied[c]] in end.flips]
            return (
                f"Look at D{index}, which watches {listed(cells)}. Flipped: {listed(flipped)}. "
                "A detector fires when an odd number of its readouts are flipped."
            )
        if self.ask == "readouts":
            placed = list(circuit.readouts)[index]
            if self.fault and placed.cells[0] in self.fault.flips:
                return f"Look at {placed}: the fault is that its readout comes out wrong."
            met = meeting(placed, trail.after(placed.column))
            rule = (
                placed.gate.rule()
                if placed.gate.product
                else "an X or a Y flips it, and a Z does not"
            )
            return (
                f"Look at column {column_name(placed.column)}: {placed} meets "
                f"{met if weight(met) else 'no soldier'}. The rule for its readout: {rule}."
            )
        arrived = end.terms[0].pauli
        wires = clashes(arrived, self.stabilizers[index])
        found = f"wire{'s' * (len(wires) > 1)} {listed(wires)}" if wires else "no wire"
        return (
            f"The army arrives as {arrived}, which clashes with {self.labels(circuit)[index]} on "
            f"{found}. A check reads 1 when the number of clashes is odd."
        )

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        circuit, start, number = exercise.terrain, self.army, 1
        if self.ask == "in":
            start, number = self._origin(circuit)
        trail = self.trail(circuit, start)
        end = trail.end
        if trail.stopped or not end.pauli or (start.signed and not end.signed) or not number:
            return None
        for index, step in enumerate(trail.steps):
            budget.spend(sum(bool(weight(meeting(p, trail.after(index)))) for p in step.gates))
        budget.spend(len(self.stabilizers) // 2)
        if self.ask in ("out", "in"):
            army = replace(end if self.ask == "out" else start, signed=start.signed)
            return Solutions(1, number, (str(army),))
        return Solutions(1, number, (bits,)) if (bits := self._bits(circuit, end)) else None

    def _origin(self, circuit: Circuit) -> tuple[PauliSum, int]:
        """One army that arrives as this one, and how many do. A reset lets several."""
        if all(placed.gate.unitary for placed in circuit.gates):
            start = propagate(circuit, self.army, backward=True)
            return start, int(start.pauli is not None)
        lone = (single(unpack(1 << bit, circuit.wires)) for bit in range(2 * circuit.wires))
        images = Span(pack(propagate(circuit, army).terms[0].pauli) for army in lone)
        parts = images.parts(pack(self.army.terms[0].pauli))
        start = replace(single(unpack(parts or 0, circuit.wires)), signed=self.army.signed)
        arrives = propagate(circuit, start).pauli == self.army.pauli
        return start, 2 ** (2 * circuit.wires - images.rank) if arrives else 0


def make_prediction(
    circuit: Circuit, text: str, ask: Ask, *, signs: bool, stabilizers: tuple[str, ...] = ()
) -> Prediction:
    """The goal for a typed army, or for a fault such as `X@b2`."""
    if not isinstance(text, str) or "@" not in text:
        return Prediction(
            PauliSum((read_pauli(text, circuit.wires),), signed=signs), ask, stabilizers
        )
    if ask == "in":
        raise NotationError("What arrives is a Pauli string, not a fault on the way.")
    army = replace(no_error(circuit), signed=signs)
    return Prediction(army, ask, stabilizers, read_fault(text, circuit))
