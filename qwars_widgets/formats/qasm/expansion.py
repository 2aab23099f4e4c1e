"""Adding up what an OpenQASM program would expand to, without expanding it."""

from collections.abc import Iterable

from ...engine.errors import LimitError
from ...engine.limits import MAX_ANNOTATIONS, MAX_GATES, MAX_WIRES
from .source import MAX_NESTING

MAX_BITS = MAX_GATES
# Qiskit's time and memory go as the square of these.
MAX_DEFINITIONS = 4_096
MAX_REGISTERS = 10_000
# The library's gates that take many of the table's.
_LIBRARY_SIZES = {"ch": 7, "csx": 7, "ccx": 15, "cswap": 17, "rccx": 9, "rc3x": 18}


class Expansion:
    """Each method refuses whatever takes the program past a limit."""

    def __init__(self) -> None:
        self.wires = 0
        self._bits = self._registers = self._gates = self._spanned = 0
        self._definitions: dict[str, tuple[int, int]] = {}  # each one's gates, and its depth

    def add_register(self, *, wires: int = 0, bits: int = 0) -> None:
        self.wires += wires
        self._bits += bits
        self._registers += 1
        _check(self.wires, MAX_WIRES, "wires")
        _check(self._bits, MAX_BITS, "classical bits")
        _check(self._registers, MAX_REGISTERS, "registers")

    def define(self, name: str, gates: int, uses: Iterable[str]) -> None:
        """A definition's size matters only if it is used."""
        depth = 1 + max((self._definitions.get(used, (1, 0))[1] for used in uses), default=0)
        self._definitions[name] = max(1, min(gates, MAX_GATES + 1)), depth
        _check(len(self._definitions), MAX_DEFINITIONS, "gate definitions")

    def size_of(self, name: str) -> int:
        """How many gates one use of that name comes to."""
        return self._definitions.get(name, (_LIBRARY_SIZES.get(name, 1), 0))[0]

    def check_depth(self, name: str) -> None:
        if self._definitions.get(name, (1, 0))[1] > MAX_NESTING:
            raise LimitError(f"Gate definitions nest at most {MAX_NESTING} deep.")

    def check_room(self, gates: int) -> None:
        _check(self._gates + gates, MAX_GATES, "gates, once loops and definitions are expanded")

    def add_gates(self, gates: int) -> None:
        self.check_room(gates)
        self._gates += gates

    def add_span(self, bits: int) -> None:
        """The wires of a barrier, or the bits of a condition: Qiskit lists every one."""
        self._spanned += bits
        _check(self._spanned, MAX_ANNOTATIONS, "wires and bits in its barriers and conditions")


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitError(f"A circuit has at most {limit:,} {what}.")
