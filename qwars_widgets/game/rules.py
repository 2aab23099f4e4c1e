"""The rules of a game, as data."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, TypeVar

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


@dataclass(frozen=True)
class Rules:
    """Each field is a key of a file's `[rules]` table. The defaults are the standard game."""

    first: Literal["left", "right"] = "left"
    order: Literal["1-1", "1-2-1"] = "1-1"
    reach: Literal["adjacent", "any"] = "adjacent"
    m_on_edges: bool = False

    def mover(self, turn: int) -> Side:
        """Who makes the move with that index."""
        changes = turn if self.order == "1-1" else (turn + 1) // 2
        return Side((Side[self.first.upper()] + changes) % 2)


# How gates are placed when there is no opponent: in exercises and on a free board.
OPEN_RULES = Rules(reach="any", m_on_edges=True)
