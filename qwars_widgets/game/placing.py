"""Where the rules let a gate go."""

from collections.abc import Iterator
from itertools import combinations, groupby, permutations

from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError
from ..engine.gates import Gate, M
from ..engine.notation import Placement
from .hand import Hand
from .rules import Rules


def place(circuit: Circuit, placed: Placement, hand: Hand, rules: Rules) -> Circuit:
    """The circuit with the gate on it, or a refusal with the reason."""
    hand.check(placed.gate)
    for cell in placed.cells:
        circuit.check_free(cell, game=True)
    if not _within_reach(placed.wires, rules):
        first, second = placed.cells
        raise IllegalMoveError(
            f"{placed.gate} joins neighbouring wires only, and {first} and {second} are not."
        )
    if not column_allows(placed.gate, placed.column, circuit, rules):
        raise IllegalMoveError("M may not go in the first or last column.")
    return circuit.place(placed)


def placements(circuit: Circuit, hand: Hand, rules: Rules) -> Iterator[Placement]:
    """Every gate that `place` would accept."""
    gates = hand.playable
    for column, cells in groupby(circuit.free, lambda cell: cell.column):
        free = [cell.wire for cell in cells]
        for gate in gates:
            if column_allows(gate, column, circuit, rules):
                for wires in (combinations if gate.symmetric else permutations)(free, gate.size):
                    if _within_reach(wires, rules):
                        yield Placement(gate, column, wires)


def _within_reach(wires: tuple[int, ...], rules: Rules) -> bool:
    return rules.reach == "any" or abs(wires[0] - wires[-1]) <= 1


def column_allows(gate: Gate, column: int, circuit: Circuit, rules: Rules) -> bool:
    """The edge rule for M."""
    return gate is not M or rules.m_on_edges or 0 < column < circuit.columns - 1
