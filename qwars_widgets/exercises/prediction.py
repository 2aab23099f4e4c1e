"""The predict goal: the army that comes out, the army that went in, or the syndrome."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from ..engine.circuit import Circuit
from ..engine.errors import NotationError, counted, listed, quoted
from ..engine.linear import Span, pack, unpack
from ..engine.notation import Placement, column_name
from ..engine.pauli import PauliSum, clashes, commute, read_pauli, single, weight
from ..engine.propagation import Step, propagate, trace
from ..search.budget import Budget
from .exercise import Exercise, Goal, Solutions
from .pattern import shortfall, spoken

Ask = Literal["out", "in", "syndrome"]


@dataclass(frozen=True)
class Prediction(Goal):
    """`army` is the one that sets out or, where that is asked for, the one that arrives.

    Its sign counts if it has one. A syndrome has a bit for each stabilizer.
    """

    army: PauliSum
    ask: Ask = "out"
    stabilizers: tuple[str, ...] = ()

    kind = "predict"
    efforts = (2, 4, 7, 11)

    def task(self) -> str:
        army, sign = spoken(self.army), ", and with what sign" * self.army.signed
        if self.ask == "in":
            return f"{army} has arrived. What set out{sign}?"
        if self.ask == "out":
            return f"{army} sets out. What arrives{sign}?"
        return f"{army} sets out. Which checks does it set off when it arrives?"

    def strings(self) -> tuple[tuple[str, str], ...]:
        given = ("", str(self.army)) if self.ask == "in" else (str(self.army), "")
        return given, *(("", stabilizer) for stabilizer in self.stabilizers)

    def read_army(self, text: str) -> PauliSum:
        term = read_pauli(text, len(self.army.terms[0].pauli))
        return PauliSum((term,), signed=self.army.signed)

    def read_syndrome(self, text: str) -> str:
        bits = re.sub(r"[\s,]", "", text)
        if len(bits) != len(self.stabilizers) or bits.strip("01"):
            size = counted(len(self.stabilizers), "digit")
            raise NotationError(f"The syndrome is {size}, each 0 or 1, not {quoted(text)}.")
        return bits

    def mistake(self, circuit: Circuit, answer: str) -> str | None:
        """Where an answer goes wrong, or None if it is right."""
        if self.ask == "out":
            return first_mistake(circuit, self.army, self.read_army(answer))
        if self.ask == "in":
            return shortfall(trace(circuit, self.read_army(answer)), self.army, blame=False)
        arrived = propagate(circuit, self.army).terms[0].pauli
        for bit, check in zip(self.read_syndrome(answer), self.stabilizers, strict=True):
            wires = clashes(arrived, check)
            if len(wires) % 2 != int(bit):
                found = f"wire{'s' * (len(wires) > 1)} {listed(wires)}" if wires else "no wire"
                return (
                    f"The army arrives as {arrived}, which clashes with {check} on {found}. "
                    "A check reads 1 when the number of clashes is odd."
                )
        return None

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        circuit, start, number = exercise.terrain, self.army, 1
        if self.ask == "in":
            start, number = self._origin(circuit)
        trail = trace(circuit, start)
        if trail.stopped or not trail.end.pauli or start.signed != trail.end.signed or not number:
            return None
        for index, step in enumerate(trail.steps):
            budget.spend(sum(bool(weight(_local(p, trail.after(index)))) for p in step.gates))
        budget.spend(len(self.stabilizers) // 2)
        syndrome = "".join(str(int(not commute(trail.end.pauli, s))) for s in self.stabilizers)
        answer = {"out": str(trail.end), "in": str(start), "syndrome": syndrome}[self.ask]
        return Solutions(1, number, (answer,))

    def _origin(self, circuit: Circuit) -> tuple[PauliSum, int]:
        """One army that arrives as this one, and how many do. A reset lets several."""
        if not any(placed.gate.removes for placed in circuit.gates):
            start = propagate(circuit, self.army, backward=True)
            return start, int(start.pauli is not None)
        lone = (single(unpack(1 << bit, circuit.wires)) for bit in range(2 * circuit.wires))
        images = Span(pack(propagate(circuit, army).terms[0].pauli) for army in lone)
        parts = images.parts(pack(self.army.terms[0].pauli))
        start = replace(single(unpack(parts or 0, circuit.wires)), signed=self.army.signed)
        return start, 0 if parts is None else 2 ** (2 * circuit.wires - images.rank)


def first_mistake(circuit: Circuit, army: PauliSum, guess: PauliSum) -> str | None:
    """The column where a wrong guess went wrong, and the rule there. None for a right guess.

    Only the final army is guessed, so the column is inferred: the first whose gate, if
    overlooked, leads to the guess, or else the first where a wrongly guessed wire changes.
    """
    trail = trace(circuit, army)
    if _same(trail.end, guess):
        return None
    met = [
        (placed, trail.after(index), step)
        for index, step in enumerate(trail.steps)
        for placed in step.gates
    ]
    overlooked = [m for m in met if _same(propagate(circuit.remove(m[0]), army), guess)]
    pairs = enumerate(zip(trail.end.terms[0].pauli, guess.terms[0].pauli, strict=True))
    wrong = {wire for wire, (got, guessed) in pairs if got != guessed}
    touching = [m for m in met if wrong.intersection(m[0].wires)]
    changing = [m for m in touching if _local(m[0], m[1]) != _local(m[0], m[2].after)]
    if suspects := overlooked or changing or touching or ([] if wrong else met):
        _, before, step = suspects[0]
        return _explain(before, step, signs=guess.signed)
    if wrong:
        return f"Wire {min(wrong)} has no gate, so it arrives just as it set out."
    return "There is no gate on the way, so the sign stays as it was."


def _same(result: PauliSum, guess: PauliSum) -> bool:
    return result.terms == guess.terms if guess.signed else result.pauli == guess.pauli


def _local(placed: Placement, army: PauliSum) -> str:
    return "".join(army.terms[0].pauli[wire] for wire in placed.wires)


def _explain(before: PauliSum, step: Step, *, signs: bool) -> str:
    """What each gate of a column does to the soldiers that it meets."""

    def shown(army: PauliSum, plus: str = "+") -> str:
        return str(army).replace("-", "−").replace("+", plus) if signs else army.terms[0].pauli

    acts = []
    for placed in step.gates:
        met, size = _local(placed, before), placed.gate.size
        alone = Circuit(size, 1).place(Placement(placed.gate, 0, tuple(range(size))))
        left = shown(propagate(alone, single(met)), plus="")
        if not weight(met):
            acts.append(f"{placed} meets no soldier")
        else:
            acts.append(
                f"{placed} lets {met} pass" if left == met else f"{placed} turns {met} into {left}"
            )
    rules = {
        f"The rule for {p.gate}: {p.gate.rule(signs=signs)}."
        for p in step.gates
        if weight(_local(p, before))
    }
    if any(placed.gate.size == 2 for placed in step.gates):
        rules.add("Two of a kind on one wire cancel.")
    return (
        f"Look at column {column_name(step.column)}: {shown(before)} goes in and "
        f"{shown(step.after)} comes out, since {listed(acts)}. {' '.join(sorted(rules))}"
    ).strip()
