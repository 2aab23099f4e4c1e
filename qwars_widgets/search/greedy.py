"""Players that look one move ahead."""

from ..game.moves import Move
from ..game.rules import Side
from ..game.state import Game


def lead(game: Game, side: Side) -> float:
    """By how much that side would be ahead if the armies marched now."""
    points = game.forecast().points
    return points[side] - points[side.other]


def greedy_move(game: Game) -> Move:
    """The first of the moves that give the mover the largest lead at once."""
    return max(game.legal_moves(), key=lambda move: lead(game.play(move), game.mover))


def modest_move(game: Game) -> Move:
    """A fair move but seldom the best: a quarter of the legal ones gain more at once."""
    ranked = sorted(game.legal_moves(), key=lambda move: -lead(game.play(move), game.mover))
    return ranked[len(ranked) // 4]
