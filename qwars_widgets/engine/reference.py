"""The run with no faults, from |0…0⟩, against which a conditioned correction is judged."""

from collections import defaultdict
from collections.abc import Sequence

from .annotations import Condition
from .circuit import Circuit
from .errors import QwarsError, listed
from .gates import phase
from .notation import Cell, Placement
from .pauli import LETTERS, X_BIT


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
    measured = _Measured(circuit, bit)
    ones = measured.negative
    for cell, condition in selective:
        if random := [r for r in condition.readouts if measured.random & bit[r]]:
            raise UnfollowableError(cell, random)
        found[cell] = sum(bool(ones & bit[r]) << n for n, r in enumerate(condition.readouts))
        if condition.holds(found[cell]):
            ones ^= measured.flipped_by[cell]
    return found


class _Measured:
    """What some readouts measure, carried back to the start with their signs.

    They travel together, each as one bit of every number here. Corrections that are not parities
    are taken as not applied, and `flipped_by` says what each would change.
    """

    def __init__(self, circuit: Circuit, bits: dict[Cell, int]) -> None:
        self.negative = self.random = 0
        self.flipped_by: dict[Cell, int] = {}
        self._imaginary = 0
        self._all = (1 << len(bits)) - 1
        self._including = defaultdict(int, bits)  # those of which each readout is a factor
        self._x, self._z = [0] * circuit.wires, [0] * circuit.wires
        for placed in reversed(circuit.gates):
            if not placed.gate.unitary:
                self._measure(placed)
            elif condition := circuit.conditions.get(placed.cells[0]):
                self._correct(placed, condition)
            else:
                self._conjugate(placed)
        for bits_with_x in self._x:
            self.random |= bits_with_x

    def _by_code(self, wire: int) -> tuple[int, int, int, int]:
        """Those that have I, X, Z and Y on a wire."""
        x, z = self._x[wire], self._z[wire]
        return self._all ^ (x | z), x & ~z, z & ~x, x & z

    def _add(self, bits: int, wire: int, code: int) -> None:
        self._x[wire] ^= bits if code & 1 else 0
        self._z[wire] ^= bits if code & 2 else 0

    def _anticommuting(self, wires: Sequence[int], letters: str) -> int:
        bits = 0
        for wire, letter in zip(wires, letters, strict=True):
            bits ^= self._x[wire] if letter != "X" else 0
            bits ^= self._z[wire] if letter != "Z" else 0
        return bits

    def _conjugate(self, placed: Placement) -> None:
        gate, _, wires = placed
        by_code: Sequence[int] = self._by_code(wires[0])
        if gate.size == 2:
            by_code = [first & second for second in self._by_code(wires[1]) for first in by_code]
        for wire in wires:
            self._x[wire] = self._z[wire] = 0
        for bits, image in zip(by_code, gate.backward, strict=True):
            if len(image) > 1:
                self.random |= bits
            elif bits:
                ((sign, code),) = image
                self.negative ^= bits if sign < 0 else 0
                for n, wire in enumerate(wires):
                    self._add(bits, wire, code >> 2 * n)

    def _correct(self, placed: Placement, condition: Condition) -> None:
        bits = self._anticommuting(placed.wires, placed.gate.name)
        if condition.values is not None:
            self.flipped_by[placed.cells[0]] = bits
            return
        self.negative ^= bits if condition.negated else 0
        for readout in condition.readouts:
            self._including[readout] ^= bits

    def _measure(self, placed: Placement) -> None:
        gate, _, wires = placed
        basis = gate.product or "Z"
        self.random |= self._anticommuting(wires, basis)
        if gate.removes & X_BIT:
            self._x[wires[0]] = self._z[wires[0]] = 0
        including = self._including.pop(placed.cells[0], 0)
        for wire, code in zip(wires, map(LETTERS.index, basis), strict=True):
            for before, bits in enumerate(self._by_code(wire)):
                if turn := phase(before, code).imag:
                    bits &= including
                    self.negative ^= bits & (self._imaginary if turn > 0 else ~self._imaginary)
                    self._imaginary ^= bits
            self._add(including, wire, code)
