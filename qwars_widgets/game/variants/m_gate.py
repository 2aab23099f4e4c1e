"""Other ways for M to work."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from ...engine.circuit import Circuit
from ...engine.gates import GATES, M
from ...engine.notation import Cell, Placement
from ..moves import Move
from ..placing import column_allows
from ..rules import RuleError, Side
from ..scoring import Crossing
from .base import Variant

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


def _as_id(cell: Cell) -> Placement:
    return Placement(GATES["ID"], cell.column, (cell.wire,))


class SingleUseM(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.single_use_m

    def describe(self, setup: Setup) -> str:
        return (
            "An M kills the first soldier to reach it (a Y wholly), and then becomes ID for good. "
            "If both armies reach it at once, both soldiers die. A preview uses nothing up."
        )

    def check(self, setup: Setup) -> None:
        rules, endless = setup.rules, any(hand.total(M) == inf for hand in setup.hands)
        if endless and rules.m_replaces and rules.score_every and not rules.max_turns:
            raise RuleError(
                "Unlimited Ms could replace used-up ones for ever. Limit the Ms, or cap the turns.",
                "single_use_m",
            )

    def after_column(self, crossing: Crossing) -> Crossing:
        used = {
            placed: None
            for trail in crossing.trails
            for placed in trail.steps[-1].gates
            if placed.gate is M
            and trail.after(crossing.crossed - 1).terms[0].pauli[placed.wires[0]] != "I"
        }
        circuit = crossing.circuit.remove(*used).place(*(_as_id(p.cells[0]) for p in used))
        spent = crossing.spent + tuple((crossing.crossed, placed) for placed in used)
        return replace(crossing, circuit=circuit, spent=spent)


class ReplacingM(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.m_replaces

    def describe(self, setup: Setup) -> str:
        return (
            "An M may take the place of any gate but an M. "
            "The other half of a two-wire gate becomes ID."
        )

    def moves(self, game: Game, side: Side, usual: Iterator[Move]) -> Iterator[Move]:
        yield from usual
        for cell, old in game.circuit.occupied.items() if M in game.hands[side].playable else ():
            if old.gate is not M and column_allows(M, cell.column, game.circuit, game.setup.rules):
                yield Move(Placement(M, cell.column, (cell.wire,)))

    def make_room(self, game: Game, circuit: Circuit, move: Move) -> tuple[Circuit, Move]:
        if move.placed and move.placed.gate is M:
            (cell,) = move.placed.cells
            if (old := circuit.occupied.get(cell)) and old.gate is not M:
                circuit = circuit.remove(old).place(*(_as_id(c) for c in old.cells if c != cell))
        return circuit, move
