"""Where things are on a drawn board, in its own units."""

from bisect import bisect_left
from typing import NamedTuple

CELL, ROW, CAMP, ASIDE, LEDGER = 100, 112, 108, 124, 108
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 8, 36, 50


class Layout(NamedTuple):
    """A camp at each end of the columns, and perhaps a strip aside for a goal or a guess."""

    shown: tuple[int, ...]  # the wires that have a row
    columns: int
    flipped: bool = False
    aside: bool = False
    ledgers: int = 0  # charts of split lines under the board

    @property
    def rows(self) -> int:
        return len(self.shown)

    @property
    def width(self) -> float:
        return self.field_right + CAMP + (ASIDE if self.aside else 0) + _RIGHT

    @property
    def height(self) -> float:
        return self.ledger_top(self.ledgers)

    @property
    def top(self) -> float:
        return _TOP

    @property
    def bottom(self) -> float:
        return _TOP + self.rows * ROW

    @property
    def field_left(self) -> float:
        return _LEFT + CAMP

    @property
    def field_right(self) -> float:
        return self.field_left + self.columns * CELL

    @property
    def aside_x(self) -> float:
        return self.field_right + CAMP + ASIDE / 2 + 4

    def ledger_top(self, index: int) -> float:
        return self.bottom + _BOTTOM + index * (LEDGER + 8)

    def y(self, wire: int) -> float:
        return _TOP + (bisect_left(self.shown, wire) + 0.5) * ROW

    def x(self, column: float) -> float:
        """The centre of a column."""
        return self.field_left + (self.on_screen(column) + 0.5) * CELL

    def on_screen(self, column: float) -> float:
        """A column's place counted from the screen's left, and the other way round."""
        return self.columns - 1 - column if self.flipped else column

    def halt(self, crossed: int, backward: bool) -> float:
        """Where an army stands with that many columns behind it: in a camp, or between columns."""
        edge = self.columns - crossed if backward else crossed
        camp = (edge == self.columns) - (edge == 0)
        return self.x(edge - 0.5 + camp * CAMP / CELL / 2)

    def facing(self, backward: bool) -> int:
        """1 if that army marches rightward on the screen, or else -1."""
        return 1 if backward == self.flipped else -1
