"""Carrying an error through a circuit: forward is P → U P U†, backward is P → U† P U."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .circuit import Circuit
from .errors import LimitError
from .limits import MAX_TERMS
from .notation import Placement
from .pauli import LETTERS, X_BIT, PauliSum, Record, Term

_TO_CODES = bytes.maketrans(LETTERS.encode(), bytes(range(4)))
_TO_LETTERS = bytes.maketrans(bytes(range(4)), LETTERS.encode())
_CANCELLED = 1e-12


class Step(NamedTuple):
    """One column crossed: the gates met there, and the error on its far side."""

    column: int
    gates: tuple[Placement, ...]
    after: PauliSum


@dataclass(frozen=True)
class Trail:
    """An error's way across a circuit, column by column, as far as it has gone."""

    start: PauliSum
    backward: bool = False
    steps: tuple[Step, ...] = ()
    stopped: str | None = None

    @property
    def end(self) -> PauliSum:
        return self.after(len(self.steps))

    def after(self, crossed: int) -> PauliSum:
        """The error once that many columns are behind it."""
        crossed = min(crossed, len(self.steps))
        return self.steps[crossed - 1].after if crossed else self.start

    def next_column(self, circuit: Circuit) -> int:
        crossed = len(self.steps)
        return circuit.columns - 1 - crossed if self.backward else crossed

    def advance(self, circuit: Circuit, *, game_rules: bool = False) -> "Trail":
        """The trail one column longer, or marked as stopped."""
        column = self.next_column(circuit)
        gates = circuit.by_column.get(column, ())
        walk = _Walk(circuit, self.end, self.backward)
        if not game_rules and (reason := walk.obstacle(gates)):
            return Trail(self.start, self.backward, self.steps, reason)
        walk.cross(gates)
        return Trail(self.start, self.backward, (*self.steps, Step(column, gates, walk.result())))


def trace(
    circuit: Circuit, error: PauliSum, *, backward: bool = False, game_rules: bool = False
) -> Trail:
    """Follow an error column by column. Under game rules nothing stops it."""
    trail = Trail(error, backward)
    while len(trail.steps) < circuit.columns and not trail.stopped:
        trail = trail.advance(circuit, game_rules=game_rules)
    return trail


def propagate(
    circuit: Circuit, error: PauliSum, *, backward: bool = False, game_rules: bool = False
) -> PauliSum:
    """The end of `trace`, without keeping the way there."""
    walk = _Walk(circuit, error, backward)
    if circuit.is_clifford:
        walk.conjugate(circuit.gates[::-1] if backward else circuit.gates)
        return walk.result()
    columns = circuit.by_column.values()
    for gates in reversed(columns) if backward else columns:
        if not game_rules and (reason := walk.obstacle(gates)):
            return walk.result(reason)
        walk.cross(gates)
    return walk.result()


def descendants(before: PauliSum, step: Step, backward: bool) -> list[list[int | str]]:
    """What each term becomes in a column: indices of later terms, or letters that cancelled."""
    column = Circuit(len(before.terms[0].pauli), step.column + 1, step.gates)
    keys = zip((term.pauli for term in step.after.terms), step.after._records, strict=True)
    index_of = {key: index for index, key in enumerate(keys)}
    found = []
    for term, record in zip(before.terms, before._records, strict=True):
        walk = _Walk(column, PauliSum((term,), _records=(record,)), backward)
        walk.part_of_sum = len(before.terms) > 1
        walk.cross(step.gates)
        alone = walk.result()
        pairs = zip(alone.terms, alone._records, strict=True)
        found.append([index_of.get((child.pauli, kept), child.pauli) for child, kept in pairs])
    return found


@dataclass(slots=True)
class _Line:
    coefficient: float
    codes: bytearray
    record: Record


class _Walk:
    """An error on its way, in a form that is cheap to change."""

    def __init__(self, circuit: Circuit, error: PauliSum, backward: bool) -> None:
        self.circuit, self.backward = circuit, backward
        self.part_of_sum = False
        self.flips, self.signed = list(error.flips), error.signed
        self.lines = [
            _Line(coefficient, bytearray(pauli.encode().translate(_TO_CODES)), record)
            for (coefficient, pauli), record in zip(error.terms, error._records, strict=True)
        ]

    def result(self, stopped: str | None = None) -> PauliSum:
        lines = self.lines
        terms = [
            Term(line.coefficient, line.codes.translate(_TO_LETTERS).decode()) for line in lines
        ]
        if len(terms) == 1:
            # Lines that have merged again are exactly one string; drop the rounding.
            negative = self.signed and terms[0].coefficient < 0
            terms = [Term(-1.0 if negative else 1.0, terms[0].pauli)]
        records = tuple([line.record for line in lines])
        return PauliSum(tuple(terms), tuple(sorted(self.flips)), stopped, self.signed, records)

    def obstacle(self, gates: Iterable[Placement]) -> str | None:
        """Why physics can't follow the error into this column, if it can't."""
        for placed in gates:
            if not placed.gate.removes:
                continue
            if len(self.lines) > 1:
                return (
                    f"The trace stops at {placed}: the error is a sum, "
                    "so what is read out depends on the state."
                )
            if self.backward and self.lines[0].codes[placed.wires[0]]:
                return (
                    f"The trace stops at {placed}: a measurement or reset can't be undone, "
                    "so no one earlier error matches this one."
                )
        return None

    def cross(self, gates: Sequence[Placement]) -> None:
        """Cross one column."""
        self.conjugate([p for p in gates if not (p.gate.removes or p.gate.splits)])
        for placed in gates:
            if placed.gate.removes:
                self._measure(placed)
        for placed in gates:
            if placed.gate.splits:
                self._split(placed)

    def conjugate(self, gates: Sequence[Placement]) -> None:
        """Cross Clifford gates in the order given. This is the hot loop."""
        backward = self.backward
        for line in self.lines:
            codes, coefficient = line.codes, line.coefficient
            for gate, _, wires in gates:
                table = gate.backward if backward else gate.forward
                if len(wires) == 1:
                    (wire,) = wires
                    ((sign, codes[wire]),) = table[codes[wire]]
                else:
                    first, second = wires
                    ((sign, code),) = table[codes[first] | codes[second] << 2]
                    codes[first], codes[second] = code & 3, code >> 2
                coefficient *= sign
            line.coefficient = coefficient

    def _measure(self, placed: Placement) -> None:
        gate, column, (wire,) = placed
        self.signed = False
        if gate.reads and all(line.codes[wire] & X_BIT for line in self.lines):
            self.flips.append(self.circuit.readouts[placed])
        for line in self.lines:
            removed = line.codes[wire] & gate.removes
            line.codes[wire] ^= removed
            if removed and (self.part_of_sum or len(self.lines) > 1):
                line.record += ((column, wire, removed),)

    def _split(self, placed: Placement) -> None:
        gate, _, (wire,) = placed
        table = gate.backward if self.backward else gate.forward
        merged: dict[tuple[bytes, Record], float] = {}
        for line in self.lines:
            for factor, code in table[line.codes[wire]]:
                line.codes[wire] = code
                key = (bytes(line.codes), line.record)
                merged[key] = merged.get(key, 0.0) + factor * line.coefficient
        self.lines = [
            _Line(coefficient, bytearray(codes), record)
            for (codes, record), coefficient in merged.items()
            if abs(coefficient) > _CANCELLED
        ]
        if len(self.lines) > MAX_TERMS:
            raise LimitError(f"At {placed} the sum grows past the limit of {MAX_TERMS:,} terms.")
