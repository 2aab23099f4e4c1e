"""Armies crossing the board, and what they score."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..engine.circuit import Circuit
from ..engine.notation import Placement
from ..engine.pauli import PauliSum, single, weight
from ..engine.propagation import Trail
from .rules import Pair


def army_points(letters: str) -> int:
    """An X or a Z scores 1, and a Y scores 2."""
    return weight(letters) + letters.count("Y")


def points(army: PauliSum) -> float:
    """An army's score. Each line of a sum counts by its squared amplitude."""
    return round(sum(factor**2 * army_points(letters) for factor, letters in army.terms), 9)


@dataclass(frozen=True)
class Crossing:
    """Both armies on their way, in step with each other, and the terrain as it now is."""

    circuit: Circuit
    trails: Pair[Trail]
    # Gates that the crossing has used up, each with the number of columns crossed by then.
    spent: tuple[tuple[int, Placement], ...] = ()

    @classmethod
    def start(cls, circuit: Circuit, armies: Pair[str]) -> "Crossing":
        return cls(circuit, (Trail(single(armies[0])), Trail(single(armies[1]), backward=True)))

    @property
    def crossed(self) -> int:
        """How many columns are behind each army."""
        return len(self.trails[0].steps)

    @property
    def arrived(self) -> bool:
        return self.crossed == self.circuit.columns

    @property
    def points(self) -> Pair[float]:
        return points(self.trails[0].end), points(self.trails[1].end)

    def advance(self) -> "Crossing":
        """Both armies one column further on."""
        left, right = (trail.advance(self.circuit, game_rules=True) for trail in self.trails)
        return replace(self, trails=(left, right))

    def circuit_at(self, crossed: int) -> Circuit:
        """The terrain as it was with that many columns behind the armies."""
        later = {p.cells[0]: p for when, p in self.spent if when > crossed}
        standing = (self.circuit.occupied[cell] for cell in later)
        return self.circuit.remove(*standing).place(*later.values()) if later else self.circuit


class Scoring(NamedTuple):
    """A crossing that counted, and how many moves had been made by then."""

    moves: int
    crossing: Crossing
