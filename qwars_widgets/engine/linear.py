"""Pauli strings without their signs, as vectors of bits."""

from collections.abc import Iterable, Iterator

from .pauli import LETTERS

_TO_DIGITS = str.maketrans(LETTERS, "0123")
_QUARTETS = ["".join(LETTERS[byte >> n & 3] for n in (0, 2, 4, 6)) for byte in range(256)]


def pack(letters: str) -> int:
    """Two bits a wire, wire 0 lowest, so that a product of strings is an exclusive or."""
    return int(letters.translate(_TO_DIGITS)[::-1], 4)


def unpack(bits: int, wires: int) -> str:
    return "".join([_QUARTETS[byte] for byte in bits.to_bytes(wires // 4 + 1, "little")])[:wires]


def set_bits(bits: int) -> Iterator[int]:
    """The index of each 1, from the lowest."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Span:
    """All the sums of some vectors.

    >>> span = Span([0b011, 0b110, 0b101])
    >>> span.rank, span.parts(0b101), span.parts(0b001)
    (2, 3, None)
    """

    def __init__(self, vectors: Iterable[int]) -> None:
        self._rows: dict[int, tuple[int, int]] = {}
        # The independent ways in which the vectors add up to nothing, as a bit for each.
        self.kernel: list[int] = []
        for index, vector in enumerate(vectors):
            rest, parts = self._reduce(vector)
            if rest:
                self._rows[rest.bit_length()] = rest, parts ^ 1 << index
            else:
                self.kernel.append(parts ^ 1 << index)

    @property
    def rank(self) -> int:
        return len(self._rows)

    @property
    def basis(self) -> list[int]:
        return [vector for vector, _ in self._rows.values()]

    def remainder(self, vector: int) -> int:
        """The same number for all vectors that differ by a member, and 0 for a member."""
        for length in sorted(self._rows, reverse=True):
            if vector >> length - 1 & 1:
                vector ^= self._rows[length][0]
        return vector

    def parts(self, vector: int) -> int | None:
        """Which of the vectors add up to this one, as a bit for each, or None if none do."""
        rest, parts = self._reduce(vector)
        return None if rest else parts

    def _reduce(self, vector: int) -> tuple[int, int]:
        parts = 0
        while row := self._rows.get(vector.bit_length()):
            vector, parts = vector ^ row[0], parts ^ row[1]
        return vector, parts
