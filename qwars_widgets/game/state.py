"""A game in progress. A move returns a new state."""

from dataclasses import dataclass, replace

from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError
from .hand import Hand
from .moves import PASS, Move, read_move
from .placing import place, placements
from .rules import Pair, Side, with_side
from .scoring import Crossing, full_crossing
from .setup import Setup


@dataclass(frozen=True)
class Game:
    """One position, with the moves that led to it.

    >>> game = Game.start(Setup(Circuit(2, 1), ("XI", "IX"))).play("CX a0 a1")
    >>> game.over, game.points, game.winner
    (True, (2.0, 1.0), <Side.LEFT: 0>)
    """

    setup: Setup
    circuit: Circuit
    hands: Pair[Hand]
    record: tuple[tuple[Side, Move], ...] = ()
    points: Pair[float] = (0, 0)
    over: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        return cls(setup, setup.terrain, setup.hands)._settled()

    @property
    def mover(self) -> Side:
        return self.setup.rules.mover(len(self.record))

    @property
    def winner(self) -> Side | None:
        """Who won, or None for a draw or an unfinished game."""
        left, right = self.points
        if not self.over or left == right:
            return None
        return Side.LEFT if left > right else Side.RIGHT

    @property
    def must_pass(self) -> bool:
        return not self.over and not self._can_move(self.mover)

    def forecast(self) -> Crossing:
        """How the armies would cross if they marched now."""
        return full_crossing(self.circuit, self.setup.armies)

    def legal_moves(self) -> list[Move]:
        if self.over:
            return []
        gates = placements(self.circuit, self.hands[self.mover], self.setup.rules)
        return [Move(placed) for placed in gates] or [PASS]

    def play(self, move: Move | str) -> "Game":
        """The game after the move, or a refusal with the reason."""
        move = read_move(move) if isinstance(move, str) else move
        if self.over:
            raise IllegalMoveError("The game is over.")
        side, hand = self.mover, self.hands[self.mover]
        circuit = self.circuit
        if move.placed:
            circuit = place(circuit, move.placed, hand, self.setup.rules)
            hand = hand.without(move.placed.gate)
        elif not self.must_pass:
            raise IllegalMoveError(f"{side} has a gate to place, and so may not pass.")
        hands, record = with_side(self.hands, side, hand), (*self.record, (side, move))
        return replace(self, circuit=circuit, hands=hands, record=record)._settled()

    def after_forced_passes(self) -> "Game":
        """The game once a player with a real move is to move."""
        game = self
        while game.must_pass:
            game = game.play(PASS)
        return game

    def _can_move(self, side: Side) -> bool:
        return any(placements(self.circuit, self.hands[side], self.setup.rules))

    def _settled(self) -> "Game":
        if any(self._can_move(side) for side in Side):
            return self
        return replace(self, points=self.forecast().points, over=True)
