"""The computer's four levels."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..engine.pauli import LETTERS
from ..game.moves import Move
from ..game.rules import with_side
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from .advice import advise, warm_up
from .compiling import CAN_COMPILE
from .lookahead import ranked
from .packing import can_pack


class Level(NamedTuple):
    name: str
    manner: str


LEVELS = {
    1: Level("Recruit", "plays a fair move, seldom the best"),
    2: Level("Sergeant", "takes the most points on offer"),
    3: Level("Captain", "thinks a little way ahead"),
    4: Level("General", "searches hard, and ends perfectly"),
}
# The General's strength takes compiled code, so without that it is not offered.
OFFERED = [level for level in LEVELS if level < 4 or CAN_COMPILE]
# Levels below this never load numba, which more than doubles a kernel's memory.
FIRST_COMPILED_LEVEL = 3

_DRAFT_ORDER = ("MR", "CX", "CZ", "S", "T", "H", "SWAP")
_ARMIES_TRIED = {1: 1, 2: 3, 3: 8, 4: 20}


def prepare(game: Game, level: int) -> None:
    """Start loading what that level will need for this game."""
    if level >= FIRST_COMPILED_LEVEL and can_pack(game):
        warm_up()


def computer_move(game: Game, level: int, random: Random) -> Move:
    """That level's move, for whichever side is to move."""
    if is_secret(game):
        return _army(game, _ARMIES_TRIED[level], random)
    if game.choosing:
        picks = game.legal_moves()
        wanted = (
            pick
            for name in _DRAFT_ORDER
            for pick in picks
            if pick.taken and pick.taken.name == name
        )
        return random.choice(picks) if level == 1 else next(wanted, picks[0])
    if level >= FIRST_COMPILED_LEVEL:
        return advise(game, random, quick=level < max(LEVELS)).move
    options = ranked(game, random)
    return options[random.randint(0, len(options) // 2) if level == 1 else 0][1]


def _army(game: Game, tries: int, random: Random) -> Move:
    """The best of a few random armies on this terrain. The opponent's choice is not looked at."""
    wires, side = game.circuit.wires, game.mover

    def draw() -> str:
        soldiers = set(random.sample(range(2 * wires), game.setup.rules.army_budget))
        return "".join(
            LETTERS[(wire in soldiers) + 2 * (wires + wire in soldiers)] for wire in range(wires)
        )

    def score(army: str) -> float:
        return replace(game, armies=with_side(("", ""), side, army)).forecast().points[side]

    return Move(army=max((draw() for _ in range(tries)), key=score))
