"""Making fresh exercises from a seed: positions are drawn at random until one checks out."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, quoted, suggestion
from ..engine.gates import GATES
from ..engine.pauli import PauliSum, single, weight
from ..engine.propagation import propagate
from ..game.hand import Hand
from ..game.placing import placements
from ..game.rules import OPEN_RULES, Rules
from ..search.budget import Budget
from .checking import LEVELS, check_exercise
from .commentary import with_commentary
from .duel import Mate, Win
from .exercise import Exercise
from .fault_drafts import fault_draft, survive_draft
from .pattern import Pattern
from .prediction import Ask, Prediction

# A limit in positions, not seconds, so that a seed gives the same exercise on every machine.
_MOST_POSITIONS = 120_000
_CODES = {
    3: ("ZZI", "IZZ"),
    4: ("XXXX", "ZZZZ"),
    5: ("XZZXI", "IXZZX", "XIXZZ", "ZXIXZ"),
}


def generate(kind: str, difficulty: int, seed: object) -> Exercise:
    """A sound exercise whose estimated difficulty is the one asked for."""
    drafts = {**DRAFTS, "fault": fault_draft, "survive": survive_draft}
    if kind not in drafts:
        raise QwarsError(f"There is no goal {quoted(kind)}. {suggestion(kind, drafts)}")
    if difficulty not in LEVELS:
        raise QwarsError(f"Difficulty runs from 1 to {len(LEVELS)}, not {difficulty}.")
    random = Random(f"{kind} {difficulty} {seed}")
    for _ in count():
        draft = drafts[kind](random, difficulty)
        verdict = check_exercise(draft, Budget(positions=_MOST_POSITIONS))
        if verdict.solutions and not verdict.flaws and verdict.difficulty == difficulty:
            break
    assert verdict.solutions
    draft = replace(draft, par=draft.par or verdict.solutions.length)
    return with_commentary(draft, verdict.solutions)


def _army(random: Random, wires: int, letters: str = "IXZXZY") -> str:
    while not weight(army := "".join(random.choices(letters, k=wires))):
        pass
    return army


def _scatter(random: Random, circuit: Circuit, gates: int, names: str, rules: Rules) -> Circuit:
    """The circuit with up to that many more gates. A name given twice is twice as likely."""
    for name in random.choices(names.split(), k=gates):
        if options := list(placements(circuit, Hand(((GATES[name], 1),)), rules)):
            circuit = circuit.place(random.choice(options))
    return circuit


def _prediction(random: Random, level: int) -> Exercise:
    wires, columns, gates = ((2, 1, 1), (2, 3, 3), (3, 4, 6), (4, 5, 10), (5, 6, 16))[level - 1]
    names = "H CX CX" + " S CZ" * (level > 2)
    terrain = _scatter(random, Circuit(wires, columns), gates, names, Rules())
    asks: list[Ask] = ["out", "in", "syndrome", "out"]
    ask = random.choice(asks[:level])
    signs = level > 3 and ask != "syndrome" and random.random() < 0.4
    army = replace(single(_army(random, wires)), signed=signs)
    checks = _CODES[wires] if ask == "syndrome" else ()
    return Exercise(terrain, Prediction(army, ask, checks), par=1 + (level > 3))


def _pattern(random: Random, level: int) -> Exercise:
    """Some gates of a random circuit are taken back into the hand."""
    wires, columns, fixed, moves, armies = (
        (2, 2, 1, 1, 1),
        (3, 3, 1, 2, 1),
        (3, 4, 2, 3, 1),
        (4, 4, 2, 4, 1),
        (3, 5, 3, 5, 2),
    )[level - 1]
    names = "H CX CX" + " S CZ" * (level > 2)
    rules = replace(OPEN_RULES, reach="adjacent")
    terrain = _scatter(random, Circuit(wires, columns), fixed, names, rules)
    built = _scatter(random, terrain, moves, names, rules)
    hand = Hand.of({"H": 1})
    for placed in built.gates:
        hand = hand if placed in terrain.gates else hand.plus(placed.gate)
    starts = tuple(
        PauliSum(single(_army(random, wires)).terms, signed=False) for _ in range(armies)
    )
    goal = Pattern(starts, tuple(propagate(built, army) for army in starts))
    return Exercise(terrain, goal, hand, rules)


def _duel_board(
    random: Random, wires: int, columns: int, gates: int
) -> tuple[Circuit, tuple[str, str]]:
    """A board on which Left is not ahead."""
    while True:
        terrain = _scatter(random, Circuit(wires, columns), gates, "H CX", Rules())
        armies = _army(random, wires), _army(random, wires)
        left, right = Win(armies, 1).points(terrain)
        if 0 <= right - left <= wires + 1:
            return terrain, armies


def _win(random: Random, level: int) -> Exercise:
    *size, moves = ((2, 3, 1, 1), (3, 3, 2, 2), (3, 4, 2, 2), (4, 4, 4, 3), (4, 5, 5, 3))[level - 1]
    terrain, armies = _duel_board(random, *size)
    hand = Hand.of({"H": "any", "CX": "any"})
    return Exercise(terrain, Win(armies, moves), hand, Rules(), par=moves)


def _mate(random: Random, level: int) -> Exercise:
    *size, moves = ((3, 3, 3, 1), (2, 3, 1, 2), (3, 4, 3, 2), (3, 4, 3, 3), (4, 4, 4, 3))[level - 1]
    terrain, armies = _duel_board(random, *size)
    own, other = (
        Hand.of({"H": "any", "CX": "any", **({"M": 1} if random.random() < chance else {})})
        for chance in (0.6, 0.15)
    )
    return Exercise(terrain, Mate(armies, moves, other), own, Rules(), par=moves)


# The goals that endless practice offers.
DRAFTS: dict[str, Callable[[Random, int], Exercise]] = {
    "predict": _prediction,
    "pattern": _pattern,
    "win": _win,
    "mate": _mate,
}
