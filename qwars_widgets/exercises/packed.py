"""Armies as numbers, for searches that cross the same gates many times over.

These searches run in every student's kernel, so they are plain Python, with no compiler to load.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from ..engine.circuit import Circuit
from ..engine.linear import pack, unpack
from ..engine.notation import Placement
from ..engine.pauli import PauliSum, Term
from ..engine.propagation import propagate

Key = TypeVar("Key")
Value = TypeVar("Value")

_MINUS, _UNSIGNED = 1, 2


class Memo(dict[Key, Value]):
    """A table that works out each entry when it is first looked up."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._work_out(key)
        return value


def crossing_order(placed: Placement) -> tuple[bool, bool]:
    """The order in which the engine takes a column's gates, which matters to a sum."""
    return placed.gate.splits, bool(placed.gate.removes)


class Packer:
    """A string is two bits for its sign and two for each wire. A sum is a negative index."""

    def __init__(self, wires: int, *, game_rules: bool) -> None:
        self._wires, self._game_rules = wires, game_rules
        self._sums: list[PauliSum] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, army: PauliSum) -> int:
        if army.pauli and not army.stopped:
            sign = (army.terms[0].coefficient < 0) if army.signed else _UNSIGNED
            return pack(army.pauli) << 2 | sign
        key = army.terms, army._records, army.signed, bool(army.stopped)
        if key not in self._numbers:
            self._sums.append(replace(army, flips=()))
            self._numbers[key] = -len(self._sums)
        return self._numbers[key]

    def army(self, number: int) -> PauliSum:
        if number < 0:
            return self._sums[~number]
        term = Term(-1.0 if number & _MINUS else 1.0, unpack(number >> 2, self._wires))
        return PauliSum((term,), signed=not number & _UNSIGNED)

    def cross(self, number: int, placed: Placement, backward: bool = False) -> int:
        """The army on the far side of one gate."""
        gate, column, wires = placed
        if number < 0 or gate.splits:
            if (army := self.army(number)).stopped:
                return number
            alone = Circuit(self._wires, column + 1, (placed,))
            return self.number(
                propagate(alone, army, backward=backward, game_rules=self._game_rules)
            )
        first, last = 2 * wires[0] + 2, 2 * wires[-1] + 2
        code = number >> first & 3 | (number >> last & 3) * 4 * (first != last)
        ((sign, image),) = (gate.backward if backward else gate.forward)[code]
        change = code ^ image
        number ^= (change & 3) << first | (change >> 2) << last
        if gate.removes or number & _UNSIGNED:
            return number & ~_MINUS | _UNSIGNED
        return number ^ (sign < 0)
