"""Finding the shortest circuits that take some armies to their targets."""

from collections.abc import Sequence
from functools import partial

from ....engine.notation import Placement
from ....engine.pauli import PauliSum
from ....game.placing import placements
from ....search.budget import Budget
from ...exercise import Exercise, Solutions
from ...packed import Memo, Packer, crossing_order

# The armies, the gates left in the hand, and the wires taken in this column.
_State = tuple[tuple[int, ...], tuple[float, ...], int]
# How many shortest ways lead to a state, and one of them.
_Ways = tuple[int, tuple[Placement, ...]]


class PatternSearch:
    """Takes or leaves each possible gate in turn, and merges circuits that have the same effect."""

    def __init__(
        self,
        exercise: Exercise,
        armies: Sequence[PauliSum],
        targets: Sequence[PauliSum],
        budget: Budget,
    ) -> None:
        terrain, hand = exercise.terrain, exercise.hand
        self._packer = packer = Packer(terrain.wires, game_rules=False)
        self._budget, self._terrain = budget, terrain
        self._start = tuple(map(packer.number, armies))
        self._targets = tuple(map(packer.number, targets))
        self._gates = hand.playable
        self._hand = tuple(hand.total(gate) for gate in self._gates)
        possible = []
        for placed in placements(terrain, hand, exercise.rules):
            possible.append(placed)
            budget.spend(0)
        self._steps = sorted(
            [*terrain.gates, *possible], key=lambda p: (p.column, crossing_order(p))
        )

    def within(self, most: int) -> tuple[Solutions | None, bool]:
        """The shortest answers of up to that many gates, and whether that bound was felt."""
        states: dict[_State, _Ways] = {(self._start, self._hand, 0): (1, ())}
        wanted_more = False
        for index, placed in enumerate(self._steps):
            cross = Memo(partial(self._packer.cross, placed=placed)).__getitem__
            if self._terrain.occupied.get(placed.cells[0]):
                before, states = states, {}
                for (armies, hand, taken), ways in before.items():
                    _merge(states, (tuple(map(cross, armies)), hand, taken), ways)
            else:
                kind, wires = self._gates.index(placed.gate), sum(1 << w for w in placed.wires)
                for (armies, hand, taken), (number, gates) in list(states.items()):
                    if taken & wires or not hand[kind]:
                        continue
                    if len(gates) == most:
                        wanted_more = True
                        continue
                    left = (*hand[:kind], hand[kind] - 1, *hand[kind + 1 :])
                    state = tuple(map(cross, armies)), left, taken | wires
                    _merge(states, state, (number, (*gates, placed)))
                    self._budget.spend(1)
            if self._steps[(index + 1) % len(self._steps)].column != placed.column:
                before, states = states, {}
                for (armies, hand, _), ways in before.items():
                    _merge(states, (armies, hand, 0), ways)
            self._budget.spend(0)
        answers = [ways for (armies, _, _), ways in states.items() if armies == self._targets]
        if not answers:
            return None, wanted_more
        example = sorted(answers[0][1], key=lambda placed: (placed.column, placed.wires))
        number = sum(number for number, _ in answers)
        return Solutions(len(example), number, tuple(map(str, example))), wanted_more


def _merge(states: dict[_State, _Ways], state: _State, ways: _Ways) -> None:
    known = states.get(state)
    if known is None or len(ways[1]) < len(known[1]):
        states[state] = ways
    elif len(ways[1]) == len(known[1]):
        states[state] = known[0] + ways[0], known[1]
