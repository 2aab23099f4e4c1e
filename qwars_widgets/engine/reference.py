"""The run with no faults, from |0…0⟩, against which a conditioned correction is judged."""

from .annotations import Condition
from .circuit import Circuit
from .errors import QwarsError, listed
from .gates import phase
from .notation import Cell
from .pauli import LETTERS, X_BIT, Z_BIT


class UnfollowableError(QwarsError):
    """A correction whose effect on an error depends on chance."""

    def __init__(self, cell: Cell, random: list[Cell]) -> None:
        super().__init__(
            f"The correction on {cell} depends on the readout of {listed(random)}, which is not "
            "fixed without faults. Only a parity of random bits can be followed."
        )
        self.cell = cell


def condition_bits(circuit: Circuit) -> dict[Cell, int]:
    """What each correction's readouts are without faults. To a parity it makes no difference."""
    if "_condition_bits" not in vars(circuit):
        found: dict[Cell, int] = {}
        known: dict[Cell, int | None] = {}
        for cell, condition in sorted(circuit.conditions.items()):
            found[cell] = 0
            if condition.values is not None:
                for readout in set(condition.readouts) - set(known):
                    known[readout] = _readout(circuit, readout, found)
                if random := [r for r in condition.readouts if known[r] is None]:
                    raise UnfollowableError(cell, random)
                found[cell] = sum((known[r] or 0) << n for n, r in enumerate(condition.readouts))
        # Kept on the circuit, as its cached properties are: hashing it would take as long.
        vars(circuit)["_condition_bits"] = found
    bits: dict[Cell, int] = vars(circuit)["_condition_bits"]
    return bits


def differs(condition: Condition, reference: int, flips: int) -> bool:
    """Whether flipping those of its readouts changes what the correction does."""
    return condition.holds(reference) != condition.holds(reference ^ flips)


def _readout(circuit: Circuit, readout: Cell, earlier: dict[Cell, int]) -> int | None:
    """Carry what is measured back to the start. None if it is not fixed there."""
    codes, sign, included = [0] * circuit.wires, complex(1), {readout}
    for placed in reversed(circuit.gates):
        gate, column, wires = placed
        if column > readout.column:
            continue
        cell = Cell(column, wires[0])
        if not gate.unitary:
            basis = [LETTERS.index(letter) for letter in gate.product or "Z"]
            pairs = list(zip(wires, basis, strict=True))
            if sum(codes[wire] not in (0, code) for wire, code in pairs) % 2:
                return None
            if gate.removes & X_BIT:
                codes[wires[0]] = 0
            for wire, code in pairs if cell in included else ():
                sign *= phase(codes[wire], code)
                codes[wire] ^= code
        elif condition := circuit.conditions.get(cell):
            if codes[cell.wire] not in (0, LETTERS.index(gate.name)):
                included ^= set(condition.readouts if condition.values is None else ())
                sign *= -1 if condition.holds(earlier[cell]) else 1
        else:
            image = gate.backward[sum(codes[wire] << 2 * n for n, wire in enumerate(wires))]
            if len(image) > 1:
                return None
            sign *= image[0][0]
            for n, wire in enumerate(wires):
                codes[wire] = image[0][1] >> 2 * n & 3
    return None if any(code & ~Z_BIT for code in codes) else int(sign.real < 0)
