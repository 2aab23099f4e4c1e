"""Removing gates by pointing at them, in a dynamic circuit."""

from dataclasses import replace

from ..drawing.scene import Cursor, Scene
from ..engine.errors import QwarsError, listed
from ..engine.gates import Gate
from ..engine.notation import Cell, Placement
from ..game.variants.dynamic import removable_gate
from .game_table import GameTable
from .markup import Content, button, tag
from .panel import Event


class LiftingTable(GameTable):
    """Once the board has filled, a click on a gate lifts it. It goes when a gate is placed."""

    _lifted: tuple[Placement, ...] = ()

    @property
    def _lifting(self) -> bool:
        return self._game.filled and not self._game.over and not self._interlude

    def _scene(self) -> Scene:
        scene = super()._scene()
        if not self._lifted or self._crossed != self._rest:
            return scene
        return replace(scene, circuit=scene.circuit.remove(*self._lifted), lifted=self._lifted)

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
        if cell and self._lifting and (self._holds_a_gate(cell) or not self._lifted):
            lifted = (*self._lifted, removable_gate(self._game, cell))
            self._lifted = tuple(dict.fromkeys(lifted))[-self._game.setup.rules.removals :]
            self._anchor = self._hover = self._dragged_from = None
            self._halt(self._rest)
            self._refresh()
        else:
            super()._do_drop(event)

    def _do_put_back(self, event: Event) -> None:
        self._lifted = ()
        self._do_cancel(event)

    def _settle(self, *, played: bool) -> None:
        self._lifted = ()
        super()._settle(played=played)

    def _placing_words(self) -> str:
        if self._lifting and not self._lifted:
            return "Pick a gate to remove."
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
