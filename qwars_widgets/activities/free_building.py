"""Adding gates to a board from a hand, with no goal."""

from collections.abc import Sequence
from functools import reduce

from ..drawing.scene import Scene
from ..engine.circuit import Circuit
from ..engine.notation import Placement, read_placement
from ..engine.pauli import PauliSum
from ..engine.propagation import trace
from ..game.hand import Hand
from ..game.placing import place
from ..game.rules import OPEN_RULES
from .activity import Activity


class FreeBuilding(Activity[Scene]):
    """Each army comes with whether it marches backward. Two follow the game's rules."""

    def __init__(
        self, circuit: Circuit, hand: Hand, armies: Sequence[tuple[PauliSum, bool]]
    ) -> None:
        self._given, self._armies = hand, armies
        super().__init__(self._crossing(circuit))

    def _crossing(self, circuit: Circuit, last: Placement | None = None) -> Scene:
        game = len(self._armies) > 1
        trails = (trace(circuit, a, backward=back, game_rules=game) for a, back in self._armies)
        return Scene(circuit, tuple(trails), game=game, last=last, ledger=circuit.splits)

    @property
    def placed(self) -> list[Placement]:
        return [scene.last for scene in self.past if scene.last]

    @property
    def hand(self) -> Hand:
        return reduce(Hand.without, (placed.gate for placed in self.placed), self._given)

    def check(self, move: str) -> None:
        place(self.now.circuit, read_placement(move), self.hand, OPEN_RULES)

    def after(self, move: str) -> Scene:
        placed = read_placement(move)
        return self._crossing(place(self.now.circuit, placed, self.hand, OPEN_RULES), placed)

    def scene_of(self, state: Scene) -> Scene:
        return state
