"""The computer's TiqTaqToe: exact with few squares left, and by random playouts before that."""

from functools import lru_cache
from math import ceil, log2
from random import Random

from .dice import VACANT
from .tiqtaqtoe import TiqMove, TiqPosition

_EXACT_SQUARES = 4
_PLAYOUTS = 2_400


@lru_cache(maxsize=100_000)
def value(position: TiqPosition) -> float:
    """X's expected score under perfect play, with a half for a draw."""
    if (result := position.result) is not None:
        return result
    return (max if position.mover == "X" else min)(
        move_value(position, m) for m in position.moves()
    )


def move_value(position: TiqPosition, move: TiqMove) -> float:
    return sum(chance * value(after) for chance, after in position.outcomes(move))


def best_move(position: TiqPosition, random: Random) -> TiqMove:
    moves, sign = position.moves(), 1 if position.mover == "X" else -1
    random.shuffle(moves)
    if position.marks.count(VACANT) <= _EXACT_SQUARES:
        return max(moves, key=lambda move: round(sign * move_value(position, move), 9))
    # Each round of playouts halves the field, so that the effort goes to the moves that matter.
    scores, rounds = dict.fromkeys(moves, 0.0), ceil(log2(len(moves)))
    while len(moves) > 1:
        each = min(400, max(1, _PLAYOUTS // rounds // len(moves)))
        for move in moves:
            scores[move] += sign * sum(
                _playout(position.play(move, random), random) for _ in range(each)
            )
        moves = sorted(moves, key=lambda move: -scores[move])[: ceil(len(moves) / 2)]
    return moves[0]


def _playout(position: TiqPosition, random: Random) -> float:
    while position.result is None and position.marks.count(VACANT) > 2:
        position = position.play(random.choice(position.moves()), random)
    return value(position)
