"""What all activities on a board share: moves as text, states that never change, and undo."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from ..drawing.scene import Scene
from ..engine.errors import IllegalMoveError, QwarsError
from ..engine.gates import Gate
from ..engine.notation import Cell, on_cells
from ..engine.propagation import Trail
from ..game.hand import Hand

State = TypeVar("State")


class Activity(Generic[State]):
    """Subclasses write `after`, `scene_of` and `hand`. A refused move changes nothing."""

    def __init__(self, first: State, *later: State) -> None:
        self.past = [first, *later]
        self.undone: list[State] = []
        self._drawn: tuple[State, Scene] | None = None

    def after(self, move: str) -> State:
        """The state that a move would lead to, or a refusal."""
        raise NotImplementedError

    def scene_of(self, state: State) -> Scene:
        raise NotImplementedError

    @property
    def hand(self) -> Hand:
        """The gates on offer now."""
        raise NotImplementedError

    def check(self, move: str) -> None:
        """Refuse what `after` would. Override it where that can be done more cheaply."""
        self.after(move)

    def preview(self, move: str) -> tuple[Trail, ...]:
        """How the armies are shown to cross while that move is held over the board."""
        return self.scene_of(self.after(move)).trails

    @property
    def now(self) -> State:
        return self.past[-1]

    @property
    def scene(self) -> Scene:
        if self._drawn is None or self._drawn[0] is not self.now:
            self._drawn = self.now, self.scene_of(self.now)
        return self._drawn[1]

    def forget_scene(self) -> None:
        """For when the scene has changed though the state has not."""
        self._drawn = None

    def play(self, move: str) -> None:
        self.add(self.after(move))

    def add(self, state: State) -> None:
        self.past.append(state)
        self.undone.clear()

    @property
    def can_undo(self) -> bool:
        return len(self.past) > 1

    def undo(self) -> None:
        if len(self.past) > 1:
            self.undone.append(self.past.pop())

    def redo(self) -> None:
        if self.undone:
            self.past.append(self.undone.pop())

    def replay(self, first: State, moves: Iterable[str]) -> None:
        """Start afresh and make those moves, all or none."""
        before = self.past, self.undone
        self.past, self.undone = [first], []
        try:
            for move in moves:
                self.play(move)
        except QwarsError:
            self.past, self.undone = before
            raise

    def move_text(self, gate: Gate, *cells: Cell) -> str:
        return on_cells(gate, *cells).text(game=self.scene.game)

    def objection(self, gate: Gate, *cells: Cell) -> str | None:
        """Why that gate can't go there, if it can't."""
        try:
            self.check(self.move_text(gate, *cells))
        except QwarsError as refusal:
            return str(refusal)
        return None

    def partners(self, gate: Gate, first: Cell) -> tuple[Cell, ...]:
        """Where the second end of a two-wire gate may go."""
        column = (Cell(first.column, wire) for wire in range(self.scene.circuit.wires))
        return tuple(cell for cell in column if not self.objection(gate, first, cell))

    def check_first_end(self, gate: Gate, cell: Cell) -> None:
        """Refuse a cell from which a two-wire gate could reach no other."""
        if self.partners(gate, cell):
            return
        circuit = self.scene.circuit
        circuit.check_free(cell, game=True)
        beside = (Cell(cell.column, cell.wire + step) for step in (1, -1))
        reasons = (self.objection(gate, cell, other) for other in beside if other in circuit.free)
        lonely = f"{gate} needs a second free cell within reach of {cell}, in the same column."
        raise IllegalMoveError(next(reasons, None) or lonely)

    def example(self, gate: Gate | None) -> str:
        """A move that could be typed now, with that gate in hand."""
        if gate is None:
            return ""
        for cell in self.scene.circuit.free[:40]:
            cells = (cell, Cell(cell.column, cell.wire + 1))[: gate.size]
            if not self.objection(gate, *cells):
                return self.move_text(gate, *cells)
        return ""
