"""Judging a prediction of the army that comes out of a circuit."""

from ..engine.circuit import Circuit
from ..engine.errors import listed
from ..engine.notation import Placement, column_name
from ..engine.pauli import PauliSum, single, weight
from ..engine.propagation import Step, propagate, trace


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
