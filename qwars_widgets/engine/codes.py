"""A stabilizer code, and how an error stands with it."""

import re
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from .errors import LimitError, QwarsError
from .linear import Span, pack, set_bits, unpack
from .pauli import commute, read_pauli

MAX_OPERATORS = 256
# With up to this many independent stabilizers, all their products are tried.
_MOST_ENUMERATED = 12
_X_FOR_Z = str.maketrans("XZ", "ZX")


@dataclass(frozen=True)
class Code:
    """Its data wires are those that its operators touch; with no operators, all wires are."""

    wires: int
    stabilizers: tuple[str, ...] = ()
    logicals: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.stabilizers) + len(self.logicals) > MAX_OPERATORS:
            raise LimitError(f"A code has at most {MAX_OPERATORS} stabilizers and logicals.")
        for index, stabilizer in enumerate(self.stabilizers):
            for other in (*self.stabilizers[:index], *self.logicals):
                if not commute(stabilizer, other):
                    raise QwarsError(
                        f"{stabilizer} and {other} anticommute. A stabilizer has to commute with "
                        "every other, and with every logical operator."
                    )

    def syndrome(self, error: str) -> str:
        return "".join(["01"[bit] for bit in _clashes(error, self._checks)])

    def flipped(self, error: str) -> tuple[int, ...]:
        """The logical operators that the error anticommutes with."""
        return tuple(n for n, bit in enumerate(_clashes(error, self._logicals)) if bit)

    def weight(self, error: str) -> tuple[int, bool]:
        """The least weight on the data wires up to stabilizers, and whether it is proven least.

        >>> Code(4, ("ZZZZ",)).weight("IZZZ")
        (1, True)
        """
        bits = pack(error) & self._data
        if bits not in self._weights:
            self._weights[bits] = self._least_weight(bits)
        return self._weights[bits]

    def on_data(self, error: str) -> str:
        """The error's part on the data wires."""
        return unpack(pack(error) & self._data, self.wires)

    @cached_property
    def data_wires(self) -> list[int]:
        return [bit // 2 for bit in set_bits(self._data & self._x_bits)]

    @cached_property
    def commuting(self) -> tuple[str, ...]:
        """Strings whose products are all those on the data that commute with every stabilizer."""
        lone = [1 << bit for bit in set_bits(self._data)]
        span = Span(int("0" + self.syndrome(unpack(bits, self.wires)), 2) for bits in lone)
        return tuple(unpack(sum(lone[n] for n in set_bits(k)), self.wires) for k in span.kernel)

    @cached_property
    def _weights(self) -> dict[int, tuple[int, bool]]:
        return {}

    @cached_property
    def _checks(self) -> list[int]:
        return list(map(pack, self.stabilizers))

    @cached_property
    def _logicals(self) -> list[int]:
        return list(map(pack, self.logicals))

    @cached_property
    def _x_bits(self) -> int:
        return pack("X" * self.wires)

    @cached_property
    def _data(self) -> int:
        touched = reduce(or_, self._checks + self._logicals, 0) or self._x_bits
        return 3 * ((touched | touched >> 1) & self._x_bits)

    @cached_property
    def _span(self) -> Span:
        return Span(self._checks)

    @cached_property
    def _group(self) -> list[int]:
        group = [0]
        for vector in self._span.basis:
            group += [vector ^ member for member in group]
        return group

    @cached_property
    def _lone_cosets(self) -> set[int]:
        lone = (code << 2 * wire for wire in range(self.wires) for code in (1, 2, 3))
        return {self._span.remainder(bits) for bits in lone if bits & self._data}

    def _least_weight(self, bits: int) -> tuple[int, bool]:
        def size(vector: int) -> int:
            return ((vector | vector >> 1) & x_bits).bit_count()

        x_bits = self._x_bits
        if self._span.rank <= _MOST_ENUMERATED:
            return min([size(bits ^ member) for member in self._group]), True
        coset, lone = self._span.remainder(bits), self._lone_cosets
        if not coset or coset in lone:
            return int(bool(coset)), True
        if any(coset ^ other in lone for other in lone):
            return 2, True
        while size(lighter := min((bits ^ check for check in self._checks), key=size)) < size(bits):
            bits = lighter
        return size(bits), size(bits) == 3


def _clashes(error: str, operators: list[int]) -> list[int]:
    """1 for each packed operator that the error anticommutes with, and 0 for the others."""
    mirrored = pack(error.translate(_X_FOR_Z))
    return [(mirrored & operator).bit_count() % 2 for operator in operators]


def read_operators(text: str, wires: int) -> tuple[str, ...]:
    """Pauli strings set off by commas, semicolons or lines; dense ones also by spaces.

    >>> read_operators("ZZI IZZ", 3), read_operators("Z0 Z1, Z1*Z2", 3)
    (('ZZI', 'IZZ'), ('ZZI', 'IZZ'))
    """
    parts = re.split(r"[,;\n]" if re.search("[0-9]", text) else r"[,;\s]", text)
    return tuple(read_pauli(part, wires).pauli for part in parts if part.strip())
