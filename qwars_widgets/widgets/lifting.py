"""Removing gates by pointing at them, in a dynamic circuit."""

from dataclasses import replace

from ..drawing.scene import Cursor, Scene
from ..engine.errors import QwarsError, listed
from ..engine.gates import Gate
from ..engine.notation import Cell, Placement
from ..game.state import Game
from ..game.variants.dynamic import removable_gate
from ..markup.tags import Content, button, tag
from .game_table import GameTable
from .panel import Event


class LiftingTable(GameTable):
    """Once the board has filled, a click on a gate lifts it. It goes when a gate is placed."""

    _lifted: tuple[Placement, ...] = ()

    @property
    def _lifting(self) -> bool:
        return self._game.filled and not self._game.over and not self._interlude

    def _visible(self, game: Game) -> Game:
        if not self._lifted:
            return super()._visible(game)
        return replace(game, circuit=game.circuit.remove(*self._lifted))

    def _scene(self) -> Scene:
        return replace(super()._scene(), lifted=self._lifted)

    def _lift(self, gates: tuple[Placement, ...]) -> None:
        self._lifted, self._drawn = gates, None

    def _move_text(self, gate: Gate, *cells: Cell) -> str:
        return " ".join(
            [*(f"-{p.cells[0]}" for p in self._lifted), super()._move_text(gate, *cells)]
        )

    def _holds_a_gate(self, cell: Cell | None) -> bool:
        return self._lifting and cell in self._scene().circuit.occupied

    def _cursor(self) -> Cursor | None:
        held, hover = super()._cursor(), self._hover
        if held and hover and held.refused and self._holds_a_gate(hover):
            try:
                return Cursor(held.gate, lifting=removable_gate(self._game, hover).cells)
            except QwarsError:
                return held
        return held

    def _do_drop(self, event: Event) -> None:
        cell = self._cell(event["cell"])
        if self._interlude and self._game.filled:
            self._end_march()
        elif self._lifting and not self._lifted and not self._holds_a_gate(cell):
            raise QwarsError("The board has filled, so a turn begins by picking a gate to remove.")
        elif cell and self._holds_a_gate(cell):
            lifted = (*self._lifted, removable_gate(self._game, cell))
            self._lift(tuple(dict.fromkeys(lifted))[-self._game.setup.rules.removals :])
            self._anchor = self._hover = self._dragged_from = None
            self._halt(self._rest)
            self._refresh()
        else:
            super()._do_drop(event)

    def _do_put_back(self, event: Event) -> None:
        self._lift(())
        self._do_cancel(event)

    def _settle(self, *, played: bool) -> None:
        self._lift(())
        super()._settle(played=played)

    def _placing_words(self) -> str:
        if self._lifting and not self._lifted:
            if not self._previous.filled:
                return "The board has filled: from now on, remove a gate and then place one."
            return "Pick a gate to remove, other than an M or your rival’s last."
        more = " Or remove a second gate." * (
            0 < len(self._lifted) < self._game.setup.rules.removals
        )
        return super()._placing_words() + more * (not self._anchor)

    def _example(self) -> str:
        return (
            str(next(self._game.placing_moves(self._game.mover)))
            if self._lifting
            else super()._example()
        )

    def _lifted_note(self) -> Content:
        if not self._lifted:
            return None
        return tag("div.row", f"Removing {listed(self._lifted)}.", button("Put back", "put_back"))
