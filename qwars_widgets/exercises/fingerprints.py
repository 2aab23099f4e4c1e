"""Telling when two exercises are one: with wires renumbered, X and Z exchanged, or run backward."""

from collections.abc import Iterator
from itertools import permutations, product

from ..engine.gates import M
from .exercise import Exercise
from .relabelling import Relabelling, can_run_backward

# With more wires than this, only the upside-down board is tried.
_MOST_PERMUTED = 5


def fingerprint(exercise: Exercise) -> str:
    """The same text for exercises that are the same up to symmetry."""
    terrain, gates = exercise.terrain, exercise.gates_in_play
    wires = tuple(range(terrain.wires))
    if (symmetries := exercise.goal.symmetries(terrain)) is None:
        return repr([exercise.goal, *_image(exercise, Relabelling(terrain, wires))])
    every_order = exercise.rules.reach == "any" and len(wires) <= _MOST_PERMUTED
    images = product(
        permutations(wires) if every_order else [wires, wires[::-1]],
        {False, all(gate.dual for gate in gates)},
        {False, symmetries.backward and can_run_backward(gates)},
    )
    signs = exercise.signs_matter
    relabellings = (Relabelling(terrain, *image, signs_matter=signs) for image in images)
    return min(repr(list(_image(exercise, relabelling))) for relabelling in relabellings)


def _image(exercise: Exercise, moved: Relabelling) -> Iterator[object]:
    terrain, goal, rules = exercise.terrain, exercise.goal, exercise.rules
    signs = goal.states_signs

    def string(text: str) -> tuple[str, bool]:
        letters = text.lstrip("+-")
        minus = signs and text.startswith("-") != (moved.dual and letters.count("Y") % 2 == 1)
        return letters and moved.string(letters), minus

    yield goal.name, goal.particulars(), signs, terrain.columns, rules.reach
    yield rules.m_on_edges or M not in exercise.held_gates
    yield sorted(str(moved.placement(placed)) for placed in terrain.gates)
    yield sorted(map(moved.cell, terrain.blocked))
    yield [moved.hand(hand) for hand in exercise.hands]
    yield sorted(list(map(string, pair[::-1] if moved.back else pair)) for pair in goal.strings())
