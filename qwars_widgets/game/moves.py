"""What a player can do in a turn, and its notation."""

from typing import NamedTuple

from ..engine.gates import Gate, find_gate
from ..engine.notation import Cell, Placement, read_cell, read_placement
from ..engine.pauli import read_pauli


class Move(NamedTuple):
    """A gate placed, perhaps after removals; an army or a gate chosen before play; or a pass."""

    placed: Placement | None = None
    removed: tuple[Cell, ...] = ()
    army: str | None = None
    taken: Gate | None = None

    def __str__(self) -> str:
        if self.placed:
            return " ".join([*(f"-{cell}" for cell in self.removed), self.placed.text(game=True)])
        if self.taken:
            return f"take {self.taken.game_name}"
        return f"army {self.army}" if self.army else "pass"


PASS = Move()


def read_move(text: str, wires: int) -> Move:
    """Read a move. Letter case and extra spaces don't matter.

    >>> [str(read_move(text, 3)) for text in (" cx  C2 c1", "-B2 h b2", "army x0", "take m")]
    ['CX c2 c1', '-b2 H b2', 'army XII', 'take M']
    """
    words = text.replace("−", "-").replace(",", " ").split()
    keyword, rest = " ".join(words[:1]).lower(), " ".join(words[1:])
    if keyword == "pass" and not rest:
        return PASS
    if keyword == "army":
        return Move(army=read_pauli(rest, wires).pauli)
    if keyword == "take":
        return Move(taken=find_gate(rest))
    removed = []
    while words and words[0].startswith("-"):
        removed.append(read_cell(words.pop(0)[1:]))
    return Move(read_placement(" ".join(words)), tuple(sorted(removed)))
