"""Everything that a picture of a board depends on."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..engine.circuit import Circuit
from ..engine.errors import LimitError
from ..engine.gates import Gate
from ..engine.limits import MAX_DRAWN_COLUMNS, MAX_DRAWN_WIRES
from ..engine.notation import Cell, Placement
from ..engine.propagation import Trail
from ..game.rules import Side
from .layout import Layout


class Aside(NamedTuple):
    """An army shown beside the far camp: a goal, or a guess."""

    title: str
    army: str
    sign: str = ""


class Cursor(NamedTuple):
    """A gate on its way to the board."""

    gate: Gate
    cells: tuple[Cell, ...] = ()  # its cells so far, control first
    options: tuple[Cell, ...] = ()  # where its second end may go
    refused: Cell | None = None
    shown_only: bool = False  # a suggestion, which the armies are not previewed through
    lifting: tuple[Cell, ...] = ()  # a gate that a click would remove


class Badge(NamedTuple):
    cell: Cell
    text: str
    shade: int  # an index into the colours for its kind


class Overlay(NamedTuple):
    """What is being studied on a real circuit."""

    faults: tuple[Badge, ...] = ()
    tracks: tuple[tuple[Trail, int], ...] = ()  # other errors, each with its shade
    shade: int | None = None  # that of the error in front
    heat: tuple[Badge, ...] = ()
    causes: tuple[Badge, ...] = ()
    layer: range = range(0)  # the columns that a lattice shows


_NO_OVERLAY = Overlay()


@dataclass(frozen=True)
class Scene:
    circuit: Circuit
    trails: tuple[Trail, ...] = ()
    game: bool = False  # game rules: points and a bare M, but no signs or readouts
    bare_m: bool = False  # the game's M, even with one army
    symbols: bool = False
    flipped: bool = False
    crossed: int = 0  # how many columns the armies have marched
    forecast: bool = False  # show the rest of their way, and who would arrive
    last: Placement | None = None
    cursor: Cursor | None = None
    baseline: tuple[float, ...] = ()  # each army's points without the cursor's gate
    aside: Aside | None = None
    ledger: bool = False  # chart each army's lines, as when a T is in play
    lifted: tuple[Placement, ...] = ()  # gates that the move in hand removes
    overlay: Overlay = _NO_OVERLAY

    @cached_property
    def layout(self) -> Layout:
        starts = (trail.start.terms[0].pauli for trail in self.trails if self.circuit.notes.hidden)
        manned = {wire for army in starts for wire, letter in enumerate(army) if letter != "I"}
        return Layout(
            shown_wires(self.circuit, manned),
            self.circuit.columns,
            self.flipped,
            bool(self.aside),
            len(self.trails) if self.ledger else 0,
        )

    @property
    def length(self) -> int:
        """How many columns the armies can march."""
        return max((len(trail.steps) for trail in self.trails), default=0)

    @property
    def soldier_scale(self) -> float:
        return 1.0 if len(self.trails) > 1 else 1.35

    def lane(self, trail: Trail) -> float:
        """How far below its wire an army walks. Two armies keep to opposite sides of the road."""
        return 0 if len(self.trails) == 1 else 27 if trail.backward else -26


def side_of(trail: Trail) -> Side:
    return Side.RIGHT if trail.backward else Side.LEFT


def shown_wires(circuit: Circuit, manned: Collection[int] = ()) -> tuple[int, ...]:
    """All but the wires that a file skips and nothing has since been put on."""
    idle = circuit.notes.hidden.difference(manned)
    idle = idle and idle.difference(*(placed.wires for placed in circuit.gates))
    return tuple(wire for wire in range(circuit.wires) if wire not in idle) or (0,)


def can_draw(circuit: Circuit) -> bool:
    return len(shown_wires(circuit)) <= MAX_DRAWN_WIRES and circuit.columns <= MAX_DRAWN_COLUMNS


def check_drawable(circuit: Circuit) -> None:
    if not can_draw(circuit):
        raise LimitError(
            f"A drawn board has at most {MAX_DRAWN_WIRES} wires and {MAX_DRAWN_COLUMNS} columns; "
            f"this one has {len(shown_wires(circuit)):,} and {circuit.columns:,}. "
            "The commands qwars trace and qwars faults take larger circuits."
        )
