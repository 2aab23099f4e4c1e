"""What a player can do in a turn, and its notation."""

from typing import NamedTuple

from ..engine.notation import Placement, read_placement


class Move(NamedTuple):
    """A gate placed, or a pass."""

    placed: Placement | None = None

    def __str__(self) -> str:
        return self.placed.text(game=True) if self.placed else "pass"


PASS = Move()


def read_move(text: str) -> Move:
    """Read a move. Letter case and extra spaces don't matter.

    >>> str(read_move(" cx  C2 c1")), str(read_move("Pass"))
    ('CX c2 c1', 'pass')
    """
    return PASS if text.strip().lower() == "pass" else Move(read_placement(text))
