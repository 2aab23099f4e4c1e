"""A board that one person builds from a hand."""

from collections.abc import Iterator

from markupsafe import Markup

from ..drawing.scene import Scene
from ..engine.circuit import Circuit
from ..engine.notation import read_placement
from ..engine.propagation import Trail
from ..exercises.exercise import Attempt
from ..game.hand import Hand
from ..markup.tags import Content, tag
from .workbench import Workbench


class SoloBench(Workbench[Attempt]):
    def _trails(self, circuit: Circuit) -> tuple[Trail, ...]:
        raise NotImplementedError

    def _scene_of(self, attempt: Attempt) -> Scene:
        trails, last = self._trails(attempt.circuit), attempt.placed[-1] if attempt.placed else None
        return Scene(
            attempt.circuit, trails, game=len(trails) > 1, last=last, ledger=attempt.circuit.splits
        )

    def _after(self, move: str) -> Attempt:
        return self._history.now.play(read_placement(move))

    def _hand(self) -> Hand:
        return self._history.now.hand

    def _preview(self, move: str) -> tuple[Trail, ...]:
        return self._trails(self._after(move).circuit)

    def _entries(self) -> Iterator[Markup]:
        game = self._scene().game
        return (tag("li", placed.text(game=game)) for placed in self._history.now.placed)

    def _tools(self) -> Content:
        return [
            self._move_box(),
            self._log(self._entries()),
            self._switches("preview", "symbols", "slow"),
        ]
