"""A board that takes gates: by drag and drop, click, touch or typing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic

from markupsafe import Markup

from ..drawing.icons import gate_icon
from ..drawing.scene import Cursor, Scene
from ..engine.errors import IllegalMoveError, QwarsError
from ..engine.gates import Gate, find_gate
from ..engine.notation import Cell, on_cells
from ..engine.propagation import Trail
from ..game.hand import Hand
from ..game.scoring import points
from ..markup.tags import Content, art, button, tag, text_entry
from .history import History, State
from .panel import Event
from .table import Options, Table


def gate_tile(
    gate: Gate,
    count: int | None,
    action: str,
    symbols: bool,
    *,
    game: bool = True,
    picked: bool | None = None,
) -> Markup:
    """A gate's button, with how many are left."""
    name = gate.game_name if game else gate.name
    left = tag("span.count", "∞" if count is None else f"×{count}")
    return button(
        [art(gate_icon(gate, symbols, game)), tag("span", name), left],
        action,
        "tile",
        value=gate.name,
        disabled=count == 0,
        aria_pressed=None if picked is None else str(picked).lower(),
        aria_label=f"{name} gate, {'unlimited' if count is None else f'{count} left'}",
        title=gate.rule(signs=not game),
    )


class Workbench(Table, Generic[State]):
    """Every way of placing a gate ends as a move's text, which the subclass plays or refuses."""

    def __init__(self, history: History[State], options: Options | None = None) -> None:
        super().__init__(options)
        self._history = history
        self._picked: Gate | None = None
        self._anchor: Cell | None = None  # the first end of a two-wire gate
        self._hover: Cell | None = None
        self._dragged_from: Cell | None = None
        self._drawn: tuple[State, Scene] | None = None

    def _scene_of(self, state: State) -> Scene:
        raise NotImplementedError

    def _scene(self) -> Scene:
        if self._drawn is None or self._drawn[0] is not self._history.now:
            self._drawn = self._history.now, self._scene_of(self._history.now)
        return self._drawn[1]

    def _after(self, move: str) -> State:
        """The state after a move, or a refusal."""
        raise NotImplementedError

    def _hand(self) -> Hand:
        """The gates on offer now."""
        raise NotImplementedError

    def _preview(self, move: str) -> tuple[Trail, ...]:
        """How the armies would cross after a move, or a refusal."""
        raise NotImplementedError

    def _check(self, move: str) -> None:
        self._after(move)

    def _changed(self, *, played: bool) -> None:
        """Called after a move, an undo or a redo."""
        self._refresh()

    @property
    def _gate(self) -> Gate | None:
        playable = self._hand().playable
        return self._picked if self._picked in playable else next(iter(playable), None)

    @property
    def _can_undo(self) -> bool:
        return self._history.can_undo

    def _move_text(self, gate: Gate, *cells: Cell) -> str:
        return on_cells(gate, *cells).text(game=self._scene().game)

    def _objection(self, gate: Gate, *cells: Cell) -> str | None:
        try:
            self._check(self._move_text(gate, *cells))
        except QwarsError as refusal:
            return str(refusal)
        return None

    def _partners(self, gate: Gate, first: Cell) -> tuple[Cell, ...]:
        """Where the second end of a two-wire gate may go."""
        column = (Cell(first.column, wire) for wire in range(self._scene().circuit.wires))
        return tuple(cell for cell in column if not self._objection(gate, first, cell))

    def _cursor(self) -> Cursor | None:
        gate, hover = self._gate, self._hover
        if gate is None or self._animating:
            return None
        first = self._anchor or self._dragged_from
        if gate.size == 2 and first and (partners := self._partners(gate, first)):
            return Cursor(gate, (first, hover) if hover in partners else (first,), partners)
        if hover is None:
            return None
        fits = self._partners(gate, hover) if gate.size == 2 else not self._objection(gate, hover)
        return Cursor(gate, (hover,)) if fits else Cursor(gate, refused=hover)

    @property
    def _forecasting(self) -> bool:
        return self._options.preview

    def _shown_scene(self) -> Scene:
        scene, held = super()._shown_scene(), self._cursor()
        scene = replace(scene, cursor=held)
        if scene.forecast and held and not held.shown_only and len(held.cells) == held.gate.size:
            trails = self._preview(self._move_text(held.gate, *held.cells))
            return replace(
                scene, trails=trails, baseline=tuple(points(t.end) for t in scene.trails)
            )
        return scene

    def _do_pick(self, event: Event) -> None:
        gate = find_gate(event["value"])
        self._hand().check(gate)
        self._picked, self._anchor = gate, None
        if not self._animating:
            self._halt(self._rest)
        self._refresh()

    def _do_hover(self, event: Event) -> None:
        self._hover, self._dragged_from = self._cell(event["cell"]), self._cell(event.get("from"))
        self._paint()

    def _do_cancel(self, _event: Event) -> None:
        self._anchor = None
        self._refresh()

    def _do_drop(self, event: Event) -> None:
        gate, cell = self._gate, self._cell(event["cell"])
        first = self._anchor or self._cell(event.get("from"))
        self._hover = self._dragged_from = None
        if gate is None or cell is None or cell == self._anchor:
            self._do_cancel(event)
        elif gate.size == 1:
            self._play(self._move_text(gate, cell))
        elif first and first != cell and first.column == cell.column:
            self._play(self._move_text(gate, first, cell))
        else:
            self._set_anchor(gate, cell)

    def _set_anchor(self, gate: Gate, cell: Cell) -> None:
        self._anchor = None
        if not self._partners(gate, cell):
            circuit = self._scene().circuit
            circuit.check_free(cell, game=True)
            beside = (Cell(cell.column, cell.wire + step) for step in (1, -1))
            reasons = (
                self._objection(gate, cell, other) for other in beside if other in circuit.free
            )
            lonely = f"{gate} needs a second free cell within reach of {cell}, in the same column."
            raise IllegalMoveError(next(reasons, None) or lonely)
        self._anchor = cell
        self._refresh()

    def _do_move(self, event: Event) -> None:
        self._play(event["text"])

    def _play(self, move: str) -> None:
        self._history.add(self._after(move))
        self._settle(played=True)

    def _replay(self, first: State, moves: Iterable[str]) -> None:
        """Start afresh and make those moves, without redrawing. A refusal changes nothing."""
        before, self._history = self._history, History(first)
        try:
            for move in moves:
                self._history.add(self._with_reply(move))
        except QwarsError:
            self._history = before
            raise

    def _with_reply(self, move: str) -> State:
        """The state after a move, and after any reply that would follow a moment later."""
        return self._after(move)

    def _do_undo(self, _event: Event) -> None:
        self._history.undo()
        self._settle(played=False)

    def _do_redo(self, _event: Event) -> None:
        self._history.redo()
        self._settle(played=False)

    def _settle(self, *, played: bool) -> None:
        self._anchor = None
        self._halt(self._rest)
        self._changed(played=played)

    def _placing_words(self) -> str:
        """What to do next with the gate in hand."""
        if (gate := self._gate) is None:
            return ""
        if gate.size == 1:
            return f"Pick a cell for {gate.game_name if self._scene().game else gate}."
        first, second = ("one end", "other end") if gate.symmetric else ("the control ●", "target")
        if self._anchor:
            return f"Now pick a marked cell for the {second}, or {self._anchor} again to cancel."
        return f"Pick a cell for {first} of {gate}."

    def _menu(self, title: str = "Gates") -> Markup:
        gate, game = self._gate, self._scene().game
        tiles = [
            gate_tile(held, count, "pick", self._options.symbols, game=game, picked=held is gate)
            for held, count in self._hand().counts
        ]
        help_line = (
            [tag("b", gate.game_name if game else gate.name), f" {gate.summary}."] if gate else None
        )
        return tag(
            "section.menu",
            tag("h3", title),
            tag("div.tiles", tiles),
            tag("p.help", help_line),
            hidden=not tiles,
        )

    def _example(self) -> str:
        """A move that could be typed now."""
        if (gate := self._gate) is None:
            return ""
        for cell in self._scene().circuit.free[:40]:
            cells = (cell, Cell(cell.column, cell.wire + 1))[: gate.size]
            if not self._objection(gate, *cells):
                return self._move_text(gate, *cells)
        return ""

    def _move_box(self, extra: Content = None) -> Markup:
        example = self._example()
        return tag(
            "div.moving",
            text_entry("Move", "move", example and f"such as {example}", "Enter"),
            tag(
                "div.row",
                button("Undo", "undo", disabled=not self._can_undo),
                button("Redo", "redo", disabled=not self._history.undone),
                extra,
            ),
        )

    def _log(self, entries: Iterable[Markup]) -> Markup:
        return tag(
            "div.log", tag("ol", entries), role="log", aria_label="Record of play", tabindex=0
        )
