"""Looking a few moves ahead on the game's own rules, so that it covers every variant."""

from itertools import islice
from math import inf
from random import Random

from ..game.moves import PASS, Move
from ..game.rules import Side
from ..game.state import Game
from .budget import Budget, OutOfTimeError

# A large dynamic circuit has many thousands of moves; only a sample of them is weighed.
_LISTED, _WEIGHED = 4_000, 200
_ROOT_WIDTH, _WIDTH = 10, 4


def lead(game: Game, side: Side) -> float:
    """By how much that side would be ahead if the armies marched now."""
    totals = game.points
    coming = (0, 0) if game.over else game.forecast().points
    return totals[side] + coming[side] - totals[side.other] - coming[side.other]


def ranked(
    game: Game, random: Random, budget: Budget | None = None
) -> list[tuple[float, Move, Game]]:
    """Moves with the lead that each gives the mover at once, best first. Ties fall at random."""
    moves = list(islice(game.placing_moves(game.mover), _LISTED)) or [PASS]
    weighed = []
    for move in random.sample(moves, min(len(moves), _WEIGHED)):
        after = game.play(move)
        weighed.append((lead(after, game.mover), move, after))
        if budget:
            budget.spend(1)
    return sorted(weighed, key=lambda entry: -entry[0])


def look_ahead(
    game: Game, random: Random, budget: Budget, depth: int, played: Move | None = None
) -> list[tuple[float, Move]]:
    """The likeliest moves, best first, after searching as deep as `depth` and the time allow.

    Only the best value and that of `played` are true to the search; the others are upper bounds.
    """
    options = [option for option in ranked(game, random)[:_ROOT_WIDTH] if option[1] != played]
    if played:
        after = game.play(played)
        options.insert(0, (lead(after, game.mover), played, after))
    found = sorted(((value, move) for value, move, _ in options), key=lambda entry: -entry[0])
    try:
        # Whoever moves last looks ahead, so only a move and its reply are compared.
        for plies in range(2, depth + 1, 2):
            best, deeper = -inf, []
            for _, move, after in options:
                value = _value(after, game.mover, plies - 1, best, inf, random, budget)
                best = max(best, value)
                deeper.append((value, move))
            found = sorted(deeper, key=lambda entry: -entry[0])
    except OutOfTimeError:
        pass
    return found


def _value(
    game: Game, side: Side, plies: int, alpha: float, beta: float, random: Random, budget: Budget
) -> float:
    if game.over or not plies:
        return lead(game, side)
    own = game.mover is side
    for _, _, after in ranked(game, random, budget)[: _WIDTH if plies > 1 else 1]:
        value = _value(after, side, plies - 1, alpha, beta, random, budget)
        alpha, beta = (max(alpha, value), beta) if own else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if own else beta
