"""Exact search on the game's own rules, so that it covers every variant."""

from collections.abc import Hashable
from math import inf

from ..game.moves import Move
from ..game.rules import Side
from ..game.state import Game
from .budget import Budget

# A generous size for one entry of the table, its key included.
_ENTRY_BYTES = 2_000


class GeneralSearch:
    def __init__(self, game: Game, memory_mb: float) -> None:
        self._game = game
        self._capacity = max(1, int(memory_mb * 1e6 / _ENTRY_BYTES))
        self._bounds: dict[Hashable, tuple[float, float]] = {}
        self._history: dict[tuple[Side, Move], int] = {}

    def probe(self, goal: float, budget: Budget, only: Move | None = None) -> tuple[float, Move]:
        """Whether the value reaches `goal`: a lower bound at or above it, or an upper one below.

        With `only`, the first move must be that one. The move returned gave the bound.
        """
        return self._best(self._game, [only] if only else self._game.legal_moves(), goal, budget)

    def _best(
        self, game: Game, moves: list[Move], goal: float, budget: Budget
    ) -> tuple[float, Move]:
        side = game.mover
        moves.sort(key=lambda move: -self._history.get((side, move), 0))
        best, choice = -inf if side is Side.LEFT else inf, moves[0]
        for move in moves:
            value = self._bound(game.play(move), goal, budget)
            if value > best if side is Side.LEFT else value < best:
                best, choice = value, move
            if (value >= goal) == (side is Side.LEFT):
                self._history[side, move] = self._history.get((side, move), 0) + len(moves)
                break
        return best, choice

    def _bound(self, game: Game, goal: float, budget: Budget) -> float:
        budget.spend(1)
        if game.over:
            return game.points[0] - game.points[1]
        key = game.key()
        low, high = self._bounds.get(key, (-inf, inf))
        if low >= goal or high < goal:
            return low if low >= goal else high
        value, _ = self._best(game, game.legal_moves(), goal, budget)
        if len(self._bounds) >= self._capacity:
            self._bounds.clear()
        self._bounds[key] = (value, high) if value >= goal else (low, value)
        return value
