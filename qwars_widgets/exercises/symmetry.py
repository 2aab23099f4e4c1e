"""Telling when two exercises are one: with wires renumbered, X and Z exchanged, or run backward."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from ..engine.gates import GATES, Gate
from ..game.hand import Hand
from .duel import Mate
from .exercise import Exercise
from .pattern import Pattern

# Each gate as it looks with an H on either side. A CX turns over, and some have no such twin.
DUALS = {name: name for name in ("ID", "Y", "H", "CX", "SWAP", "MR", "R")}
DUALS |= {"X": "Z", "Z": "X", "S": "SX", "SX": "S", "SDG": "SXDG", "SXDG": "SDG"}
INVERSES = {"S": "SDG", "SDG": "S", "SX": "SXDG", "SXDG": "SX", "T": "TDG", "TDG": "T"}
EXCHANGED = str.maketrans("XZ", "ZX")
# With more wires than this, only the upside-down board is tried.
_MOST_PERMUTED = 5


def fingerprint(exercise: Exercise) -> str:
    """The same text for exercises that are the same up to symmetry."""
    wires, rules = range(exercise.terrain.wires), exercise.rules
    every_order = rules.reach == "any" and len(wires) <= _MOST_PERMUTED
    orders: list[Sequence[int]] = list(permutations(wires)) if every_order else [wires, wires[::-1]]
    gates = gates_in_play(exercise)
    has_dual = all(gate.name in DUALS for gate in gates)
    reversible = isinstance(exercise.goal, Pattern) and not any(gate.removes for gate in gates)
    images = product(orders, {False, has_dual}, {False, reversible})
    return min(repr(list(_image(exercise, *image))) for image in images)


def gates_in_play(exercise: Exercise) -> set[Gate]:
    """Those on the board and in either hand."""
    held = {gate for hand in hands(exercise) for gate in hand.playable}
    return held | {placed.gate for placed in exercise.terrain.gates}


def hands(exercise: Exercise) -> list[Hand]:
    goal = exercise.goal
    return [exercise.hand, goal.hand] if isinstance(goal, Mate) else [exercise.hand]


def _image(exercise: Exercise, order: Sequence[int], dual: bool, back: bool) -> Iterator[object]:
    terrain, goal = exercise.terrain, exercise.goal
    signs = any(text.startswith(("+", "-")) for pair in goal.strings() for text in pair)

    def name(gate: Gate) -> str:
        twin = DUALS[gate.name] if dual else gate.name
        return INVERSES.get(twin, twin) if back and (signs or gate.splits) else twin

    def column(index: int) -> int:
        return terrain.columns - 1 - index if back else index

    def ends(gate: Gate, wires: tuple[int, ...]) -> list[int]:
        moved = [order.index(wire) for wire in wires]
        return sorted(moved) if gate.symmetric else moved[:: -1 if dual else 1]

    def string(text: str) -> tuple[str, bool]:
        letters = text.lstrip("+-")
        moved = "".join(letters[wire] for wire in order) if letters else ""
        minus = signs and text.startswith("-") != (dual and letters.count("Y") % 2 == 1)
        return moved.translate(EXCHANGED) if dual else moved, minus

    yield goal.name, goal.particulars(), signs, terrain.columns, exercise.rules.reach
    yield exercise.rules.m_on_edges or all(not h.total(GATES["MR"]) for h in hands(exercise))
    yield sorted((column(p.column), ends(p.gate, p.wires), name(p.gate)) for p in terrain.gates)
    yield sorted((column(cell.column), order.index(cell.wire)) for cell in terrain.blocked)
    yield [sorted((name(g), hand.total(g)) for g in hand.playable) for hand in hands(exercise)]
    yield sorted([string(text) for text in pair[:: -1 if back else 1]] for pair in goal.strings())
