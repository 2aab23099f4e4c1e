"""Searching a few moves ahead for a lead over an opposing army."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ....engine.circuit import Circuit
from ....engine.notation import Placement
from ....engine.pauli import single
from ....game.hand import Hand
from ....game.placing import placements
from ....game.rules import Pair, Rules, Side, with_side
from ....game.scoring import points
from ....search.budget import Budget, OutOfTimeError
from ...packed import Memo, Packer, crossing_order


class _Column:
    """One filling of one column, which remembers what it does to each army that it has met."""

    __slots__ = ("backward", "forward", "gates", "options")

    def __init__(self, gates: frozenset[Placement], packer: Packer) -> None:
        ordered = sorted(gates, key=crossing_order)

        def cross(army: int, backward: bool) -> int:
            for placed in ordered:
                army = packer.cross(army, placed, backward)
            return army

        self.gates = gates
        self.forward = Memo(partial(cross, backward=False))
        self.backward = Memo(partial(cross, backward=True))
        # Each gate that fits: its kind's index, the gate, and the column with it.
        self.options: list[tuple[int, Placement, _Column]] | None = None


class Position(NamedTuple):
    columns: tuple[_Column, ...]
    hands: Pair[tuple[float, ...]]


Option = tuple[Placement | None, Position]


class DuelSearch:
    """Left is the student. `moves` always counts the moves that Left has still to make."""

    def __init__(
        self, circuit: Circuit, armies: Pair[str], hands: Pair[Hand], rules: Rules, budget: Budget
    ) -> None:
        packer = Packer(circuit.wires, game_rules=True)
        self.budget = budget
        self._armies = [packer.number(replace(single(army), signed=False)) for army in armies]
        self._points = Memo[int, float](lambda number: points(packer.army(number)))
        self._columns = Memo[tuple[int, frozenset[Placement]], _Column](
            lambda key: _Column(key[1], packer)
        )
        self._kinds = kinds = list(dict.fromkeys(g for hand in hands for g in hand.playable))
        self._possible: list[list[Placement]] = [[] for _ in range(circuit.columns)]
        for placed in placements(circuit, Hand(tuple((g, None) for g in kinds)), rules):
            self._possible[placed.column].append(placed)
        self._known: dict[tuple[Position, int], bool] = {}
        self._successes: Counter[Placement | None] = Counter()
        left, right = (tuple(hand.total(gate) for gate in kinds) for hand in hands)
        columns = (
            self._columns[index, frozenset(circuit.by_column.get(index, ()))]
            for index in range(circuit.columns)
        )
        self.start = Position(tuple(columns), (left, right))

    def lead(self, columns: tuple[_Column, ...]) -> float:
        """Left's points minus Right's."""
        left, right = self._armies
        for column in columns:
            left = column.forward[left]
        for column in reversed(columns):
            right = column.backward[right]
        return self._points[left] - self._points[right]

    def _boards(
        self, position: Position, side: Side
    ) -> Iterator[tuple[int, Placement, tuple[_Column, ...]]]:
        columns, hand = position.columns, position.hands[side]
        for index, column in enumerate(columns):
            if column.options is None:
                taken = {wire for placed in column.gates for wire in placed.wires}
                column.options = [
                    (self._kinds.index(p.gate), p, self._columns[index, column.gates | {p}])
                    for p in self._possible[index]
                    if taken.isdisjoint(p.wires)
                ]
            before, after = columns[:index], columns[index + 1 :]
            for kind, placed, fuller in column.options:
                if hand[kind]:
                    yield kind, placed, (*before, fuller, *after)

    def options(self, position: Position, side: Side) -> list[Option]:
        """Each move and where it leads. A side with no gate to place passes, shown as None."""
        hand = position.hands[side]
        hands = [
            with_side(position.hands, side, (*hand[:kind], count - 1, *hand[kind + 1 :]))
            for kind, count in enumerate(hand)
        ]
        found: list[Option] = [
            (placed, Position(columns, hands[kind]))
            for kind, placed, columns in self._boards(position, side)
        ]
        self.budget.spend(len(found))
        return found or [(None, position)]

    def unopposed_wins(self, moves: int) -> Iterator[tuple[Placement, ...]]:
        """Every set of exactly that many gates that puts Left ahead."""

        def extend(
            position: Position, chosen: tuple[Placement, ...]
        ) -> Iterator[tuple[Placement, ...]]:
            if len(chosen) == moves:
                if self.lead(position.columns) > 0:
                    yield chosen
                return
            last = (chosen[-1].column, chosen[-1].wires) if chosen else (-1, ())
            for placed, after in self.options(position, Side.LEFT):
                if placed and (placed.column, placed.wires) > last:
                    yield from extend(after, (*chosen, placed))

        return extend(self.start, ())

    def can_mate(self, position: Position, moves: int) -> bool:
        """With Left to move."""
        if (known := self._known.get((position, moves))) is None:
            if moves == 1:
                known = self._can_take_the_lead(position)
            else:
                known = self._first(position, Side.LEFT, moves - 1) is not None
            self._known[position, moves] = known
        return known

    def holds(self, position: Position, moves: int) -> bool:
        """With Right to move: whether Left mates, whatever the reply."""
        if not moves:
            return self.lead(position.columns) > 0
        return self._first(position, Side.RIGHT, moves) is None

    def keys(self, position: Position, moves: int) -> Iterator[Option]:
        """Left's moves that keep a mate."""
        return (o for o in self.options(position, Side.LEFT) if self.holds(o[1], moves - 1))

    def defence(
        self, position: Position, moves: int, seconds: float | None = None
    ) -> tuple[Option, bool]:
        """Right's best reply, and whether it is proven to stop the mate.

        Where none does, it is the one that leaves Left the fewest right moves. If time runs out,
        it is the best so far.
        """
        self.budget = Budget()
        options = self.options(position, Side.RIGHT)
        options.sort(key=lambda option: self.lead(option[1].columns))
        best, fewest, self.budget = options[0], None, Budget(seconds)
        try:
            for option in options:
                if not self.can_mate(option[1], moves):
                    return option, True
            for option in options:
                number = 0
                for _ in self.keys(option[1], moves):
                    if (number := number + 1) == fewest:
                        break
                else:
                    best, fewest = option, number
                if fewest == 1:
                    break
        except OutOfTimeError:
            pass
        return best, False

    def _can_take_the_lead(self, position: Position) -> bool:
        tried = 0
        for tried, (_, _, columns) in enumerate(self._boards(position, Side.LEFT), 1):
            if self.lead(columns) > 0:
                self.budget.spend(tried)
                return True
        self.budget.spend(tried)
        return not tried and self.lead(position.columns) > 0

    def _first(self, position: Position, side: Side, moves: int) -> Option | None:
        """A move that works for that side. Those that have worked elsewhere are tried first."""
        options = self.options(position, side)
        options.sort(key=lambda option: -self._successes[option[0]])
        for option in options:
            if (
                self.holds(option[1], moves)
                if side is Side.LEFT
                else not self.can_mate(option[1], moves)
            ):
                self._successes[option[0]] += 1
                return option
        return None
