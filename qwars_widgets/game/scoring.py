"""Armies crossing the board, and what they score."""

from dataclasses import dataclass
from functools import lru_cache

from ..engine.circuit import Circuit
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
        return Crossing(self.circuit, (left, right))

    def finish(self) -> "Crossing":
        """Both armies at the far side."""
        crossing = self
        while not crossing.arrived:
            crossing = crossing.advance()
        return crossing


@lru_cache(maxsize=16)
def full_crossing(circuit: Circuit, armies: Pair[str]) -> Crossing:
    """The armies from camp to camp. A move that was just previewed is not worked out again."""
    return Crossing.start(circuit, armies).finish()
