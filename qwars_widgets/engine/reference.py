"""The run with no faults, from |0…0⟩, against which a conditioned correction is judged."""

from .annotations import Condition
from .circuit import Circuit
from .errors import QwarsError, listed
from .flows import Flows
from .notation import Cell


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
        # Kept on the circuit, as its cached properties are: hashing it would take as long.
        vars(circuit)["_condition_bits"] = _condition_bits(circuit)
    bits: dict[Cell, int] = vars(circuit)["_condition_bits"]
    return bits


def differs(condition: Condition, reference: int, flips: int) -> bool:
    """Whether flipping those of its readouts changes what the correction does."""
    return condition.holds(reference) != condition.holds(reference ^ flips)


def _condition_bits(circuit: Circuit) -> dict[Cell, int]:
    found = dict.fromkeys(circuit.conditions, 0)
    selective = [(at, c) for at, c in sorted(circuit.conditions.items()) if c.values is not None]
    if not selective:
        return found
    asked = sorted({readout for _, condition in selective for readout in condition.readouts})
    bit = {readout: 1 << n for n, readout in enumerate(asked)}
    measured = Flows(circuit, [("", (readout,)) for readout in asked])
    ones = measured.negative
    for cell, condition in selective:
        if random := [r for r in condition.readouts if measured.random & bit[r]]:
            raise UnfollowableError(cell, random)
        found[cell] = sum(bool(ones & bit[r]) << n for n, r in enumerate(condition.readouts))
        if condition.holds(found[cell]):
            ones ^= measured.flipped_by[cell]
    return found
