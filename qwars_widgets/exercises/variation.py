"""A variant of an exercise for each student, all with the same shortest solution length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain, permutations, product
from math import factorial, prod
from typing import NamedTuple

from .briefing import whole_task
from .exercise import Exercise, Solutions
from .find_fault import FindFault
from .pattern import Pattern
from .prediction import Prediction
from .relabelling import Relabelling, Symmetry
from .survive import Survive
from .symmetry import DUALS, gates_in_play, hands

# With more symmetries than this, variants are counted from a sample.
_MOST_TRIED = 3_000


class Variant(NamedTuple):
    exercise: Exercise  # the student's copy, which gives nothing away
    solutions: Solutions


class Variants:
    """The images of one sound exercise under every symmetry that is exact for it."""

    def __init__(self, source: Exercise, solutions: Solutions) -> None:
        self._source, self._solutions = source, solutions
        self._groups = _interchangeable_wires(source)
        self._checks = range(_asked_checks(source))
        gates = gates_in_play(source)
        reversible = isinstance(source.goal, Pattern) and all(gate.unitary for gate in gates)
        # Upside down, with X and Z exchanged, and backward.
        self._switches = list(
            product((False, True), _choices(_has_dual(source)), _choices(reversible))
        )
        sizes = map(len, (*self._groups, self._checks))
        self._size = len(self._switches) * prod(map(factorial, sizes))
        self._made: dict[Exercise, Variant] = {}
        self._alone = self.count(2) == 1

    @property
    def counted_exactly(self) -> bool:
        return self._size <= _MOST_TRIED

    def count(self, enough: int) -> int:
        """How many different variants there are, up to a number that is enough."""
        tries = range(max(_MOST_TRIED, 2 * enough))
        found = set()
        for symmetry in self._all() if self.counted_exactly else map(self._drawn, map(str, tries)):
            found.add(Relabelling(self._source, symmetry).exercise())
            if len(found) >= enough:
                break
        return len(found)

    def deal(self, seed: str, identity: str) -> Variant:
        """One student's variant, which depends on no other student or exercise."""
        source = self._source
        relabelling = Relabelling(source, self._drawn(repr((seed, identity, source.id))))
        image = relabelling.exercise()
        if image not in self._made:
            copy = replace(
                image,
                # An author's prompt names the original wires, and may say more than the task.
                # So that it favours nobody, it stays only if everybody can have it.
                prompt=source.prompt if self._alone and source.prompt else whole_task(image),
                par=source.par if source.goal.guessed else self._solutions.length,
                hints=(),
                explanation="",
                reveal=False,
            )
            example = relabelling.answer(self._solutions.example)
            self._made[image] = Variant(copy, self._solutions._replace(example=example))
        return self._made[image]

    def _all(self) -> Iterator[Symmetry]:
        for *orders, checks in product(*map(permutations, (*self._groups, self._checks))):
            for switches in self._switches:
                yield self._symmetry(orders, checks, *switches)

    def _drawn(self, text: str) -> Symmetry:
        """Hashes choose, since `random` may shuffle differently in another version of Python."""

        def shuffled(kind: str, items: Sequence[int]) -> list[int]:
            return sorted(items, key=lambda n: sha256(f"{text} {kind} {n}".encode()).digest())

        orders = [shuffled("wire", group) for group in self._groups]
        switches = self._switches[shuffled("switches", range(len(self._switches)))[0]]
        return self._symmetry(orders, shuffled("check", self._checks), *switches)

    def _symmetry(
        self,
        orders: Sequence[Sequence[int]],
        checks: Sequence[int],
        flipped: bool,
        dual: bool,
        back: bool,
    ) -> Symmetry:
        moved = dict(zip(chain(*self._groups), chain(*orders), strict=True))
        size = self._source.terrain.wires
        wires = (moved.get(wire, wire) for wire in range(size))
        numbers = tuple(size - 1 - wire if flipped else wire for wire in wires)
        return Symmetry(numbers, dual, back, tuple(checks))


def _choices(allowed: bool) -> tuple[bool, ...]:
    return (False, True) if allowed else (False,)


def _interchangeable_wires(exercise: Exercise) -> list[list[int]]:
    """The groups within which wires may be renumbered freely."""
    held = (gate for hand in hands(exercise) for gate in hand.playable)
    if exercise.rules.reach == "adjacent" and any(gate.size == 2 for gate in held):
        return []
    terrain, goal = exercise.terrain, exercise.goal
    shown = [wire for wire in range(terrain.wires) if wire not in terrain.notes.hidden]
    if not isinstance(goal, FindFault | Survive):
        return [shown]
    # Ancillas strewn among the data would be as exact, but harder to read.
    data = goal.hazard.code.data_wires
    return [[wire for wire in shown if (wire in data) == is_data] for is_data in (True, False)]


def _asked_checks(exercise: Exercise) -> int:
    """Renumbering wires changes no bit of a syndrome, so the checks are shuffled as well."""
    goal = exercise.goal
    if isinstance(goal, Prediction) and goal.ask in ("syndrome", "detectors"):
        return len(goal.labels(exercise.terrain))
    return 0


def _has_dual(exercise: Exercise) -> bool:
    """M and R are their own twins only as killers of soldiers: their basis is Z, not X."""
    goal, gates = exercise.goal, gates_in_play(exercise)
    if isinstance(goal, Survive) or exercise.terrain.conditions:
        return False
    reads = isinstance(goal, FindFault) or (
        isinstance(goal, Prediction) and goal.ask in ("readouts", "detectors")
    )
    return all(gate.name in DUALS and (gate.unitary or not reads) for gate in gates)
