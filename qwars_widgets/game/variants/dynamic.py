"""Play goes on past a full board, and a cap on turns ends it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from ...engine.circuit import Circuit
from ...engine.errors import IllegalMoveError, counted
from ...engine.gates import M
from ...engine.notation import Cell, Placement
from ..moves import Move
from ..placing import placements
from ..rules import RuleError, Side
from .base import Variant

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


class DynamicCircuit(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.removals > 0

    def describe(self, setup: Setup) -> str:
        return (
            f"Once the board has filled, a turn removes {_how_many(setup.rules.removals)} "
            "other than M, and places one. The opponent's last gate is safe, and a gate can't go "
            "straight back."
        )

    def check(self, setup: Setup) -> None:
        if not setup.rules.max_turns:
            raise RuleError(
                "A dynamic circuit needs a cap on turns, or it could go on for ever.", "removals"
            )
        if setup.rules.m_replaces:
            raise RuleError(
                "A dynamic circuit does not combine with replacing M: it would be unclear "
                "whether the replaced gate counts as a removal.",
                "removals",
            )

    def memory(self, game: Game) -> Hashable:
        return tuple(_safe_gate(game, side) for side in Side)

    def before_move(self, game: Game) -> Game:
        return game if game.filled or game.circuit.free else replace(game, filled=True)

    def moves(self, game: Game, side: Side, usual: Iterator[Move]) -> Iterator[Move]:
        if not game.filled:
            yield from usual
            return
        rules, hand, safe = game.setup.rules, game.hands[side], _safe_gate(game, side)
        loose = [p for p in game.circuit.gates if p.gate is not M and p != safe]
        for count in range(1, rules.removals + 1) if hand.playable else ():
            for lifted in combinations(loose, count):
                cells = tuple(placed.cells[0] for placed in lifted)
                for placed in placements(game.circuit.remove(*lifted), hand, rules):
                    if placed not in lifted:
                        yield Move(placed, cells)

    def make_room(self, game: Game, circuit: Circuit, move: Move) -> tuple[Circuit, Move]:
        if not game.filled:
            if move.removed:
                raise IllegalMoveError("Gates are removed only once the board has filled.")
            return circuit, move
        most = game.setup.rules.removals
        if not 1 <= len(move.removed) <= most:
            raise IllegalMoveError(
                f"The board has filled, so a turn first removes {_how_many(most)}, as in -b2 H b2."
            )
        lifted = [removable_gate(game, cell) for cell in move.removed]
        if len(set(lifted)) < len(lifted):
            raise IllegalMoveError(f"{lifted[0]} can be removed only once.")
        if move.placed in lifted:
            raise IllegalMoveError(f"{move.placed} can't go straight back.")
        return circuit.remove(*lifted), move._replace(removed=())


def removable_gate(game: Game, cell: Cell) -> Placement:
    """The gate on a cell, or the reason why the mover can't remove it."""
    game.circuit.check_cell(cell)
    placed = game.circuit.occupied.get(cell)
    if placed is None:
        raise IllegalMoveError(f"There is no gate on {cell} to remove.")
    if placed.gate is M:
        raise IllegalMoveError("An M can't be removed.")
    if placed == _safe_gate(game, game.mover):
        raise IllegalMoveError(f"{placed} is {game.mover.other}’s last gate, so it is safe.")
    return placed


def _safe_gate(game: Game, side: Side) -> Placement | None:
    """The other side's last gate of this round, where it stands now that the board has grown."""
    this_round = list(enumerate(game.record[len(game.record) - game.turn :]))
    for turn, (mover, move) in reversed(this_round):
        if mover is not side and move.placed:
            column = move.placed.column
            for after_turn, inserted in game.insertions:
                column += after_turn > turn and column >= inserted
            return move.placed._replace(column=column)
    return None


def _how_many(removals: int) -> str:
    return "one gate" if removals == 1 else "one or two gates"


class TurnCap(Variant):
    def applies(self, setup: Setup) -> bool:
        return setup.rules.max_turns > 0

    def describe(self, setup: Setup) -> str:
        return f"Play ends after {counted(setup.rules.max_turns, 'move')} at most, passes included."

    def outlook(self, game: Game) -> str:
        return f"Move {game.turn + 1} of {game.setup.rules.max_turns}"

    def stops_play(self, game: Game) -> bool:
        return game.turn >= game.setup.rules.max_turns
