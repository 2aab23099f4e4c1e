"""Empty columns appear in the middle of the board."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine.circuit import Circuit
from ...engine.errors import counted
from ...engine.notation import Cell
from ..rules import RuleError
from .base import Variant, countdown, every

if TYPE_CHECKING:
    from ..setup import Setup
    from ..state import Game


class GrowingBoard(Variant):
    def applies(self, setup: Setup) -> bool:
        return bool(setup.rules.max_columns or setup.rules.grow_every)

    def describe(self, setup: Setup) -> str:
        rules = setup.rules
        when = f"After {every(rules.grow_every)}, or when" if rules.grow_every else "When"
        return (
            f"{when} the board fills, an empty column appears in the middle, up to "
            f"{rules.max_columns} columns. The columns are then lettered afresh."
        )

    def check(self, setup: Setup) -> None:
        if setup.rules.max_columns <= setup.terrain.columns:
            raise RuleError(
                f"A growing board needs a maximum above the "
                f"{counted(setup.terrain.columns, 'column')} it starts with.",
                "max_columns",
            )

    def outlook(self, game: Game) -> str | None:
        rules = game.setup.rules
        if game.circuit.columns == rules.max_columns:
            return None
        return (
            f"Board grows {countdown(game, rules.grow_every) if rules.grow_every else 'when full'}"
        )

    def after_move(self, game: Game) -> Game:
        period = game.setup.rules.grow_every
        return _grown(game) if period and game.turn % period == 0 else game

    def before_move(self, game: Game) -> Game:
        return game if game.circuit.free else _grown(game)


def _grown(game: Game) -> Game:
    old = game.circuit
    if old.columns == game.setup.rules.max_columns:
        return game
    middle = old.columns // 2
    gates = tuple(p._replace(column=p.column + (p.column >= middle)) for p in old.gates)
    blocked = frozenset(Cell(c.column + (c.column >= middle), c.wire) for c in old.blocked)
    circuit = Circuit(old.wires, old.columns + 1, gates, blocked)
    return replace(game, circuit=circuit, insertions=(*game.insertions, (game.turn, middle)))
