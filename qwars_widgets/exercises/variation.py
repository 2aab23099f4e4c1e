"""A variant of an exercise for each student, all with the same shortest solution length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain, permutations, product
from math import factorial, prod
from typing import NamedTuple

from .exercise import Exercise, Solutions
from .relabelling import Relabelling, Symmetries, can_run_backward

# With more symmetries than this, variants are counted from a sample.
_MOST_TRIED = 3_000


class OwnVariant(NamedTuple):
    exercise: Exercise  # the student's copy, which gives nothing away
    solutions: Solutions


class Variants:
    """The images of one sound exercise under every symmetry that is exact for it."""

    def __init__(self, source: Exercise, solutions: Solutions) -> None:
        self._source, self._solutions = source, solutions
        symmetries = source.goal.symmetries(source.terrain)
        self._groups = _interchangeable_wires(source, symmetries) if symmetries else []
        self._checks = range(symmetries.checks if symmetries else 0)
        self._switches = _switches(source, symmetries) if symmetries else [(False, False, False)]
        sizes = map(len, (*self._groups, self._checks))
        self._size = len(self._switches) * prod(map(factorial, sizes))
        self._made: dict[Exercise, OwnVariant] = {}
        self._alone = self.count(2) == 1

    @property
    def counted_exactly(self) -> bool:
        return self._size <= _MOST_TRIED

    def count(self, enough: int) -> int:
        """How many different variants there are, up to a number that is enough."""
        tries = range(max(_MOST_TRIED, 2 * enough))
        found = set()
        for each in self._all() if self.counted_exactly else map(self._drawn, map(str, tries)):
            found.add(self._image(each))
            if len(found) >= enough:
                break
        return len(found)

    def deal(self, seed: str, identity: str) -> OwnVariant:
        """One student's variant, which depends on no other student or exercise."""
        source = self._source
        relabelling = self._drawn(repr((seed, identity, source.id)))
        image = self._image(relabelling)
        if image not in self._made:
            task = image.goal.whole_task(image.terrain)
            copy = replace(
                image,
                # An author's prompt names the original wires, and may say more than the task.
                # So that it favours nobody, it stays only if everybody can have it.
                prompt=source.prompt if self._alone and source.prompt else task,
                par=source.par if source.goal.guessed else self._solutions.length,
                hints=(),
                explanation="",
                reveal=False,
            )
            example = source.goal.relabelled_answer(self._solutions.example, relabelling, image)
            self._made[image] = OwnVariant(copy, self._solutions._replace(example=example))
        return self._made[image]

    def _image(self, relabelling: Relabelling) -> Exercise:
        source = self._source
        return replace(
            source,
            terrain=source.goal.relabelled_board(relabelling),
            goal=source.goal.relabelled(relabelling),
            hand=relabelling.hand(source.hand),
        )

    def _all(self) -> Iterator[Relabelling]:
        for *orders, checks in product(*map(permutations, (*self._groups, self._checks))):
            for switches in self._switches:
                yield self._relabelling(orders, checks, *switches)

    def _drawn(self, text: str) -> Relabelling:
        """Hashes choose, since `random` may shuffle differently in another version of Python."""

        def shuffled(kind: str, items: Sequence[int]) -> list[int]:
            return sorted(items, key=lambda n: sha256(f"{text} {kind} {n}".encode()).digest())

        orders = [shuffled("wire", group) for group in self._groups]
        switches = self._switches[shuffled("switches", range(len(self._switches)))[0]]
        return self._relabelling(orders, shuffled("check", self._checks), *switches)

    def _relabelling(
        self,
        orders: Sequence[Sequence[int]],
        checks: Sequence[int],
        flipped: bool,
        dual: bool,
        back: bool,
    ) -> Relabelling:
        moved = dict(zip(chain(*self._groups), chain(*orders), strict=True))
        terrain, signs = self._source.terrain, self._source.signs_matter
        size = terrain.wires
        wires = (moved.get(wire, wire) for wire in range(size))
        numbers = tuple(size - 1 - wire if flipped else wire for wire in wires)
        return Relabelling(terrain, numbers, dual, back, tuple(checks), signs)


def _switches(exercise: Exercise, symmetries: Symmetries) -> list[tuple[bool, ...]]:
    """Each choice of upside down, with X and Z exchanged, and backward."""
    gates = exercise.gates_in_play
    twins = all(gate.dual and (gate.unitary or not symmetries.reads) for gate in gates)
    dual = symmetries.dual and twins and not exercise.terrain.conditions
    back = symmetries.backward and can_run_backward(gates)
    return list(product(*(sorted({False, allowed}) for allowed in (True, dual, back))))


def _interchangeable_wires(exercise: Exercise, symmetries: Symmetries) -> list[list[int]]:
    """The groups within which wires may be renumbered freely."""
    if exercise.rules.reach == "adjacent" and any(gate.size == 2 for gate in exercise.held_gates):
        return []
    terrain, data = exercise.terrain, symmetries.data_wires
    shown = [wire for wire in range(terrain.wires) if wire not in terrain.notes.hidden]
    return [[wire for wire in shown if (wire in data) == is_data] for is_data in (True, False)]
