"""The pattern goal: add gates so that an army, or several at once, arrives as a target."""

from dataclasses import dataclass
from functools import partial
from itertools import count

from ..engine.circuit import Circuit
from ..engine.errors import listed
from ..engine.notation import Placement
from ..engine.pauli import PauliSum
from ..engine.propagation import Trail, propagate, trace
from ..game.placing import placements
from ..search.budget import Budget
from .exercise import Exercise, Goal, Solutions
from .packed import Memo, Packer, crossing_order


def spoken(army: PauliSum) -> str:
    """A Pauli string for a sentence, with a true minus sign."""
    return str(army).replace("-", "−")


def shortfall(trail: Trail, target: PauliSum, *, blame: bool = True) -> str | None:
    """Where an army departs from its target, or None if it meets it.

    A sign counts only where the target states one.
    """
    arrived = trail.end
    if trail.stopped:
        return trail.stopped
    if arrived.pauli is None:
        lines = listed(term.pauli for term in arrived.terms[:4])
        split = max(n for n in range(len(trail.steps)) if trail.after(n).pauli)
        gates = listed(placed for placed in trail.steps[split].gates if placed.gate.splits)
        return f"The army splits at {gates}, and arrives as a sum of {lines}, not as one string."
    ((sign, wanted),) = target.terms
    pairs = enumerate(zip(arrived.pauli, wanted, strict=True))
    wrong = {
        wire: f"wire {wire} has {_soldier(got)} but needs {_soldier(needed)}"
        for wire, (got, needed) in pairs
        if got != needed
    }
    if wrong:
        told = f"The army arrives as {arrived.pauli}: {listed(list(wrong.values())[:3])}."
        return f"{told} {_last_change(trail, min(wrong))}" if blame else told
    if target.signed and (not arrived.signed or arrived.terms[0].coefficient != sign):
        return f"The soldiers are right, but the army is {spoken(arrived)}, not {spoken(target)}."
    return None


def _soldier(letter: str) -> str:
    return "no soldier" if letter == "I" else letter


def _last_change(trail: Trail, wire: int) -> str:
    for index, step in reversed(list(enumerate(trail.steps))):
        before, after = (
            {term.pauli[wire] for term in army.terms} for army in (trail.after(index), step.after)
        )
        for placed in step.gates if before != after else ():
            if wire in placed.wires:
                return f"The last gate to change wire {wire} is {placed}."
    return f"No gate changes wire {wire}."


@dataclass(frozen=True)
class Pattern(Goal):
    """Each army crosses the same circuit alone, and should arrive as its own target."""

    armies: tuple[PauliSum, ...]
    targets: tuple[PauliSum, ...]

    kind = "pattern"
    efforts = (12, 80, 400, 2_000)

    def task(self) -> str:
        pairs = zip(self.armies, self.targets, strict=True)
        wishes = listed(f"{spoken(army)} arrives as {spoken(target)}" for army, target in pairs)
        return f"Add gates so that {wishes}."

    def strings(self) -> tuple[tuple[str, str], ...]:
        pairs = zip(self.armies, self.targets, strict=True)
        return tuple((str(army), str(target)) for army, target in pairs)

    def met(self, circuit: Circuit) -> list[bool]:
        """For each army, whether it arrives as its target."""
        pairs = zip(self.armies, self.targets, strict=True)
        return [_meets(propagate(circuit, army), target) for army, target in pairs]

    def shortfall(self, circuit: Circuit, index: int) -> str | None:
        return shortfall(trace(circuit, self.armies[index]), self.targets[index])

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        sweep = _Sweep(exercise, self, budget)
        for most in count():
            found, wanted_more = sweep.within(most)
            if found or not wanted_more:
                break
        return found


def _meets(arrived: PauliSum, target: PauliSum) -> bool:
    if arrived.stopped or arrived.pauli != target.pauli:
        return False
    return not target.signed or (arrived.signed and arrived.terms == target.terms)


# The armies, the gates left in the hand, and the wires taken in this column.
_State = tuple[tuple[int, ...], tuple[float, ...], int]
# How many shortest ways lead to a state, and one of them.
_Ways = tuple[int, tuple[Placement, ...]]


class _Sweep:
    """Takes or leaves each possible gate in turn, and merges circuits that have the same effect."""

    def __init__(self, exercise: Exercise, goal: Pattern, budget: Budget) -> None:
        terrain, hand = exercise.terrain, exercise.hand
        self._packer = packer = Packer(terrain.wires, game_rules=False)
        self._budget, self._terrain = budget, terrain
        self._start = tuple(map(packer.number, goal.armies))
        self._targets = tuple(map(packer.number, goal.targets))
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
