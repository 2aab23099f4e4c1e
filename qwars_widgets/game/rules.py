"""The rules of a game, as data."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeVar

from ..engine.errors import QwarsError
from ..engine.limits import MAX_GAME_SIZE
from .hand import Hand

T = TypeVar("T")
# One value for each side, indexed by Side.
Pair = tuple[T, T]


class Side(IntEnum):
    """An army. The left one marches forward and the right one backward."""

    LEFT = 0
    RIGHT = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)

    @property
    def key(self) -> str:
        """Its name in files."""
        return self.name.lower()

    def __str__(self) -> str:
        return self.name.title()


def with_side(pair: Pair[T], side: Side, value: T) -> Pair[T]:
    """The pair with one side's value replaced."""
    return (value, pair[1]) if side is Side.LEFT else (pair[0], value)


class RuleError(QwarsError):
    """A set-up with no clear meaning. `key` is the rule to look at first."""

    def __init__(self, reason: str, key: str = "") -> None:
        super().__init__(reason)
        self.key = key


RANGES = {
    "army_budget": (0, 2 * MAX_GAME_SIZE),
    "draft": (0, 72),
    "score_every": (0, 300),
    "points_target": (0, 10_000),
    "rounds": (1, 9),
    "march_every": (0, 300),
    "max_columns": (0, MAX_GAME_SIZE),
    "grow_every": (0, 300),
    "removals": (0, 2),
    "max_turns": (0, 300),
}


@dataclass(frozen=True)
class Rules:
    """Each field is a key of a file's `[rules]` table. The defaults are the standard game."""

    first: Literal["left", "right"] = "left"
    order: Literal["1-1", "1-2-1"] = "1-1"
    reach: Literal["adjacent", "any"] = "adjacent"
    m_on_edges: bool = False
    # From here on, each is read by its variant in `variants/`, and its default turns that off.
    army_budget: int = 0
    draft: int = 0
    pool: Hand = field(default_factory=Hand)
    score_every: int = 0
    points_target: int = 0
    rounds: int = 1
    march_every: int = 0
    max_columns: int = 0
    grow_every: int = 0
    removals: int = 0
    max_turns: int = 0
    single_use_m: bool = False
    m_replaces: bool = False

    def __post_init__(self) -> None:
        for key, (least, most) in RANGES.items():
            if not least <= getattr(self, key) <= most:
                raise RuleError(
                    f"{key} runs from {least} to {most}, not {getattr(self, key)}.", key
                )

    @property
    def starter(self) -> Side:
        return Side[self.first.upper()]

    def mover(self, turn: int, starter: Side) -> Side:
        """Who makes the move with that index."""
        changes = turn if self.order == "1-1" else (turn + 1) // 2
        return Side((starter + changes) % 2)


# How gates are placed when there is no opponent: in exercises and on a free board.
OPEN_RULES = Rules(reach="any", m_on_edges=True)
