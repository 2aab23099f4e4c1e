"""Each kind of goal in an exercise file: its `[goal]` table, and the armies that go with it."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast, get_args

from ..engine.circuit import Circuit
from ..engine.errors import counted
from ..engine.pauli import PauliSum, Term, has_sign, read_pauli
from ..formats.files import Mistakes
from ..formats.toml.document import Document
from ..formats.toml.positions import SIDE_KEYS, read_hand
from ..game.rules import Side
from ..game.setup import STANDARD_HAND, check_size
from .duel import MAX_MOVES, Duel, Mate, Win
from .exercise import Goal
from .fault_goals import JOB_KEYS, fault_goal_keys, hazard_keys, read_hazard, read_survive
from .find_fault import FindFault
from .pattern import Pattern
from .prediction import Ask, Prediction, make_prediction
from .survive import Survive

MAX_ARMIES = 8
Tables = dict[str, dict[str, Any]]


def read_target(text: str, wires: int) -> PauliSum:
    """A Pauli string whose sign counts only if it is written with one."""
    return PauliSum((read_pauli(text, wires),), signed=has_sign(text))


def make_pattern(armies: list[Term], targets: list[PauliSum]) -> Pattern:
    pairs = zip(armies, targets, strict=True)
    return Pattern(tuple(PauliSum((a,), signed=t.signed) for a, t in pairs), tuple(targets))


def _allow(document: Document, mistakes: Mistakes, **tables: tuple[str, ...]) -> None:
    """Refuse other keys, and any side that the goal doesn't use."""
    for name in ("goal", "left", "right"):
        with mistakes.noted():
            if name in tables:
                document.allow(["kind"] * (name == "goal") + list(tables[name]), name)
            elif name in document.data:
                raise document.error(f"This kind of goal has no use for [{name}].", name)


def _one(document: Document, wires: int, *path: str) -> Term:
    with document.at(*path):
        return read_pauli(document.get(str, *path), wires)


def _one_or_more(document: Document, wires: int, *path: str) -> list[PauliSum]:
    if not isinstance(document.get(dict, path[0], default={}).get(path[1]), list):
        with document.at(*path):
            return [read_target(document.get(str, *path), wires)]
    found = document.each(lambda text: read_target(text, wires), *path)
    if not 1 <= len(found) <= MAX_ARMIES:
        raise document.error(f"{path[1]} lists from 1 to {MAX_ARMIES} Pauli strings.", *path)
    return found


def _read_pattern(document: Document, board: Circuit) -> Goal:
    mistakes, wires = Mistakes(), board.wires
    _allow(document, mistakes, goal=("target",), left=SIDE_KEYS)
    with mistakes.noted():
        armies = _one_or_more(document, wires, "left", "army")
    with mistakes.noted():
        targets = _one_or_more(document, wires, "goal", "target")
    mistakes.report()
    if len(armies) != len(targets):
        cause = f"Each army needs one target: army lists {len(armies)}, and target {len(targets)}."
        raise document.error(cause, "goal", "target")
    return make_pattern([army.terms[0] for army in armies], targets)


def _read_prediction(document: Document, board: Circuit) -> Goal:
    ask = cast(Ask, document.choice(get_args(Ask), "goal", "ask", default="out"))
    mistakes, stabilizers, signs = Mistakes(), [], False
    if ask == "in":
        _allow(document, mistakes, goal=("ask", "signs", "target"))
    else:
        extra = {"out": ("signs",), "syndrome": ("stabilizers",)}.get(ask, ())
        _allow(document, mistakes, goal=("ask", *extra), left=("army",))
    with mistakes.noted():
        signs = document.get(bool, "goal", "signs", default=False)
    if ask == "syndrome":
        with mistakes.noted():
            stabilizers = document.each(
                lambda s: read_pauli(s, board.wires).pauli, "goal", "stabilizers"
            )
            if not stabilizers:
                cause = 'A syndrome needs checks, such as stabilizers = ["ZZI", "IZZ"].'
                raise document.error(cause, "goal", "stabilizers")
    path = ("goal", "target") if ask == "in" else ("left", "army")
    with mistakes.noted(), document.at(*path):
        goal = make_prediction(
            board, document.get(str, *path), ask, signs=signs, stabilizers=tuple(stabilizers)
        )
    mistakes.report()
    return goal


def _read_fault(document: Document, board: Circuit) -> Goal:
    mistakes = Mistakes()
    _allow(document, mistakes, goal=hazard_keys(document))
    with mistakes.noted():
        goal = FindFault(read_hazard(document, board))
    mistakes.report()
    return goal


def _read_survive(document: Document, board: Circuit) -> Goal:
    mistakes = Mistakes()
    _allow(document, mistakes, goal=hazard_keys(document) + JOB_KEYS, left=("hand",))
    with mistakes.noted():
        goal = read_survive(document, board)
    mistakes.report()
    return goal


def _read_duel(document: Document, board: Circuit, *, replies: bool) -> Goal:
    mistakes, armies = Mistakes(), []
    _allow(document, mistakes, goal=("moves",), left=SIDE_KEYS, right=SIDE_KEYS)
    for key in ("wires", "columns"):
        with mistakes.noted(), document.at(key):
            check_size(key, getattr(board, key))
    for side in Side:
        with mistakes.noted():
            armies.append(_one(document, board.wires, side.key, "army").pauli)
    with mistakes.noted():
        if not 1 <= (moves := document.get(int, "goal", "moves")) <= MAX_MOVES:
            cause = f"The goal takes from 1 to {counted(MAX_MOVES, 'move')}, not {moves}."
            raise document.error(cause, "goal", "moves")
    with mistakes.noted():
        hand = read_hand(document, Side.RIGHT, STANDARD_HAND)
    mistakes.report()
    pair = armies[0], armies[1]
    return Mate(pair, moves, hand) if replies else Win(pair, moves)


READERS: dict[str, Callable[[Document, Circuit], Goal]] = {
    "predict": _read_prediction,
    "pattern": _read_pattern,
    "win": partial(_read_duel, replies=False),
    "mate": partial(_read_duel, replies=True),
    "fault": _read_fault,
    "survive": _read_survive,
}


def goal_tables(goal: Goal) -> Tables:
    """The tables that state a goal, but for the student's hand."""
    tables: Tables = {"goal": {"kind": goal.kind}}
    if isinstance(goal, Pattern):
        armies, targets = (
            list(strings) if len(strings) > 1 else strings[0]
            for strings in zip(*goal.strings(), strict=True)
        )
        tables["left"], tables["goal"]["target"] = {"army": armies}, targets
    elif isinstance(goal, Prediction):
        army = str(goal.fault or goal.army)
        tables["goal"]["ask"] = goal.ask
        if goal.ask == "in":
            tables["goal"]["target"] = army
        else:
            tables["left"] = {"army": army}
        if goal.ask == "syndrome":
            tables["goal"]["stabilizers"] = list(goal.stabilizers)
        elif goal.army.signed:
            tables["goal"]["signs"] = True
    elif isinstance(goal, FindFault | Survive):
        tables["goal"] |= fault_goal_keys(goal)
    elif isinstance(goal, Duel):
        tables["goal"]["moves"] = goal.moves
        tables["left"], tables["right"] = ({"army": army} for army in goal.armies)
        if isinstance(goal, Mate):
            tables["right"]["hand"] = goal.hand
    return tables
