"""Everything that is settled before the first move."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from ..engine.circuit import Circuit
from ..engine.errors import LimitError
from ..engine.gates import Gate
from ..engine.limits import MAX_GAME_SIZE
from .hand import Hand
from .rules import Pair, Rules
from .variants import VARIANTS, Variant

STANDARD_HAND = Hand.of({"H": "any", "CX": "any", "M": 1})


@dataclass(frozen=True)
class Setup:
    """The terrain, the armies, the hands and the rules. An army yet to be chosen is ""."""

    terrain: Circuit
    armies: Pair[str]
    hands: Pair[Hand] = (STANDARD_HAND, STANDARD_HAND)
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        check_size("wires", self.terrain.wires)
        check_size("columns", self.terrain.columns)
        for variant in self.variants:
            variant.check(self)

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        """The variants in force."""
        return tuple(variant for variant in VARIANTS if variant.applies(self))

    @cached_property
    def gates(self) -> frozenset[Gate]:
        """Every gate that is on the board or can be placed."""
        held = (gate for hand in (*self.hands, self.rules.pool) for gate in hand.playable)
        return frozenset([*held, *(placed.gate for placed in self.terrain.gates)])


def check_size(what: str, size: int) -> None:
    """Refuse a number of wires or columns that is too large for a game."""
    if size > MAX_GAME_SIZE:
        raise LimitError(f"A game board has at most {MAX_GAME_SIZE} {what}, not {size:,}.")


def deal(wires: int, random: Random) -> Pair[str]:
    """Two armies with one Y, at least one X, at least one Z and no gaps.

    Armies that mirror each other are dealt again, since copying moves would then force a draw.
    Fewer than three wires leave no room for all that.
    """
    if wires < 3:
        left, right = ("Y" * (wires - 1) + random.choice("XZ") for _ in range(2))
        return left, right
    while True:
        left, right = _deal_one(wires, random), _deal_one(wires, random)
        exchanged = left.translate(str.maketrans("XZ", "ZX"))
        if right not in (left, left[::-1], exchanged, exchanged[::-1]):
            return left, right


def _deal_one(wires: int, random: Random) -> str:
    while True:
        letters = random.choices("XZ", k=wires - 1)
        if len(set(letters)) == 2:
            letters.insert(random.randrange(wires), "Y")
            return "".join(letters)
