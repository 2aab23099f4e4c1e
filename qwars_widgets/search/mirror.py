"""The player who copies each gate in the mirror, and the set-ups that defeat it."""

from dataclasses import replace
from random import Random

from ..engine.notation import Cell
from ..game.moves import Move
from ..game.recipe import Recipe
from ..game.rules import Rules
from ..game.state import Game
from .lookahead import ranked

_EQUAL = Recipe(4, 4, armies=("XZYX", "XZYX"))

MIRROR_TRIALS = {
    "Equal armies": _EQUAL,
    "Different armies": replace(_EQUAL, armies=("XZYX", "ZYZX")),
    "A middle column": replace(_EQUAL, columns=5),
    "One rock": replace(_EQUAL, blocked=(Cell(0, 1),)),
    "Order 1-2-1": replace(_EQUAL, rules=Rules(order="1-2-1")),
    "Scoring every 3": replace(_EQUAL, rules=Rules(score_every=3)),
}


def mirror_move(game: Game, random: Random) -> Move:
    """The mirror image of a gate that lacks one, or else the move that gains most at once."""
    legal, last = game.legal_moves(), game.circuit.columns - 1
    images = (Move(placed._replace(column=last - placed.column)) for placed in game.circuit.gates)
    return next((move for move in images if move in legal), None) or ranked(game, random)[0][1]
