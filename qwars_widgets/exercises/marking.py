"""Marking a written answer by its exercise's goal, with some credit for progress."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError, LimitError, NotationError, QwarsError, counted, quoted
from ..engine.faults import gate_sites, read_fault
from ..engine.notation import read_placement
from ..engine.pauli import PauliSum
from ..engine.propagation import no_error, propagate
from ..engine.sweep import Sweep
from ..game.placing import placements
from ..game.rules import Side
from ..search.budget import Budget, OutOfTimeError
from .duel import Duel, Mate, Win, move_text
from .duel_search import DuelSearch
from .exercise import Attempt, Exercise
from .find_fault import FindFault
from .pattern import Pattern
from .prediction import Prediction
from .survive import Survive

MOST_IF_WRONG = 0.5
# Positions, not seconds, so that a slow machine gives the same marks as a fast one.
MOST_POSITIONS = 10_000_000
LONGEST_ANSWER = 10_000

# A comma that sets off no move: the one in "CX a0, a1" or in "exchange b, d".
_INNER_COMMA = re.compile(r"(?i)\b(([a-z]+)\d+) *,(?= *\2\d)|\b(exchange +[a-z]+) *,")
_TYPOGRAPHY = str.maketrans("–—‐", "---", "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}")


class Mark(NamedTuple):
    credit: float  # from 0 to 1
    feedback: str
    judged: bool = True  # False if a limit was reached first, so that a person has to decide


_RIGHT = Mark(1.0, "Right.")


def mark(exercise: Exercise, answer: object) -> Mark:
    """An answer is text or a list of texts. No stored solution, and no par, plays any part."""
    text = answer_text(answer)
    if len(text) > LONGEST_ANSWER:
        return Mark(0.0, f"The answer is over the limit of {LONGEST_ANSWER:,} characters.")
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).strip().rstrip(".")
    if not re.search(r"[^\s,;]", text):
        return Mark(0.0, "No answer.")
    try:
        return _MARKERS[exercise.goal.kind](exercise, exercise.goal, text)
    except OutOfTimeError:
        return Mark(0.0, f"Not judged: the search passed {MOST_POSITIONS:,} positions.", False)
    except LimitError as refusal:
        return Mark(0.0, f"Not judged: {refusal}", False)
    except QwarsError as refusal:
        return Mark(0.0, str(refusal))


def answer_text(answer: object) -> str:
    """An answer as text, with a line for each item of a list.

    >>> [answer_text(answer) for answer in (["H a0", "H b0"], 110, None)]
    ['H a0\\nH b0', '110', '']
    """
    items = answer if isinstance(answer, list | tuple) else [answer]
    return "\n".join(str(item) for item in items if item is not None and item is not ...).strip()


def _wrong(feedback: str, before: float, after: float) -> Mark:
    """Credit for the share of the distance to the goal that the answer has covered."""
    progress = (before - after) / before if after < before else 0.0
    return Mark(round(MOST_IF_WRONG * progress, 4), feedback)


def _moves(text: str) -> list[str]:
    moves = re.split(r"[,;\n\r]", _INNER_COMMA.sub(r"\1\3 ", text))
    return [move.strip() for move in moves if move.strip()]


def _played(exercise: Exercise, moves: list[str]) -> Attempt:
    def play(attempt: Attempt, move: str) -> Attempt:
        try:
            if isinstance(exercise.goal, Survive):
                return exercise.goal.play(attempt, move)
            return attempt.play(read_placement(move))
        except (NotationError, IllegalMoveError) as refusal:
            raise IllegalMoveError(f"{quoted(move)} can’t be played. {refusal}") from None

    return reduce(play, moves, Attempt.at(exercise))


def _wrong_wires(army: PauliSum, target: PauliSum) -> int:
    """A sign that counts is one more wire, which is right only once all the others are."""
    ((sign, letters),) = target.terms
    wrong = sum(
        bool(army.stopped) or any(term.pauli[wire] != letter for term in army.terms)
        for wire, letter in enumerate(letters)
    )
    if not target.signed:
        return wrong
    return wrong + bool(wrong or not army.signed or army.terms[0].coefficient != sign)


def _mark_prediction(exercise: Exercise, goal: Prediction, text: str) -> Mark:
    circuit, text = exercise.terrain, re.sub("[,;]", " ", text)
    if not (mistake := goal.mistake(circuit, text)):
        return _RIGHT
    if goal.ask not in ("out", "in"):
        said, bits = goal.read_bits(circuit, text), goal._bits(circuit, goal.trail(circuit).end)
        return _wrong(mistake, bits.count("1"), sum(map(str.__ne__, said, bits)))

    def distance(guess: PauliSum) -> int:
        if goal.ask == "in":
            return _wrong_wires(propagate(circuit, guess), goal.army)
        return _wrong_wires(goal.trail(circuit).end, guess)

    # Neither copying the question nor writing only I's shows any work.
    idle = goal.army, replace(no_error(circuit), signed=goal.army.signed)
    return _wrong(mistake, min(map(distance, idle)), distance(goal.read_army(text)))


def _mark_pattern(exercise: Exercise, goal: Pattern, text: str) -> Mark:
    circuit = _played(exercise, _moves(text)).circuit
    if all(met := goal.met(circuit)):
        return _RIGHT

    def distance(circuit: Circuit) -> int:
        arrived = (propagate(circuit, army) for army in goal.armies)
        return sum(map(_wrong_wires, arrived, goal.targets))

    first = met.index(False)
    which = f"For {goal.armies[first]}: " * (len(met) > 1)
    feedback = f"{which}{goal.shortfall(circuit, first)}"
    return _wrong(feedback, distance(exercise.terrain), distance(circuit))


def _score(goal: Duel, circuit: Circuit) -> str:
    left, right = goal.points(circuit)
    return f"Left scores {left:g} and Right {right:g}, so you are not ahead."


def _mark_win(exercise: Exercise, goal: Win, text: str) -> Mark:
    if len(moves := _moves(text)) > goal.moves:
        return Mark(0.0, f"You may add {counted(goal.moves, 'gate')}, not {len(moves)}.")
    attempt = _played(exercise, moves)
    if goal.is_met(attempt):
        return _RIGHT

    def distance(circuit: Circuit) -> float:
        left, right = goal.points(circuit)
        return right + 1 - left

    circuit = attempt.circuit
    return _wrong(_score(goal, circuit), distance(exercise.terrain), distance(circuit))


def _mark_mate(exercise: Exercise, goal: Mate, text: str) -> Mark:
    first = _moves(text)[0]
    passes = first.lower() == "pass"
    if passes and any(placements(exercise.terrain, exercise.hand, exercise.rules)):
        return Mark(0.0, "You may pass only when you have no legal move.")
    attempt = _played(exercise, [] if passes else [first])
    hands, budget = (attempt.hand, goal.hand), Budget(positions=MOST_POSITIONS)
    search = DuelSearch(attempt.circuit, goal.armies, hands, attempt.rules, budget)
    if goal.moves == 1:
        return _RIGHT if search.holds(search.start, 0) else Mark(0.0, _score(goal, attempt.circuit))
    replies = search.options(search.start, Side.RIGHT)
    for reply, position in sorted(replies, key=lambda option: search.lead(option[1].columns)):
        if not search.can_mate(position, goal.moves - 1):
            return Mark(0.0, f"Right answers {move_text(reply)}, and then you can’t force a lead.")
    return _RIGHT


def _mark_fault(exercise: Exercise, goal: FindFault, text: str) -> Mark:
    fault = read_fault(re.sub("[,;]", " ", text), exercise.terrain)
    harmful, words = goal.judge(exercise.terrain, fault)
    return _RIGHT if harmful else Mark(0.0, f"The fault {fault} {words}.")


def _mark_survival(exercise: Exercise, goal: Survive, text: str) -> Mark:
    circuit = _played(exercise, _moves(text)).circuit
    if not (failure := goal.failure(circuit)):
        return _RIGHT
    if not failure.fault:
        return Mark(0.0, failure.words)

    def breaking(circuit: Circuit) -> int:
        sites = Sweep(circuit, gate_sites(circuit), ends=True).by_site()
        return sum(goal.hazard.is_done_by(effect) for _, effects in sites for effect in effects)

    return _wrong(failure.words, breaking(exercise.terrain), breaking(circuit))


_MARKERS: dict[str, Callable[[Exercise, Any, str], Mark]] = {
    Prediction.kind: _mark_prediction,
    Pattern.kind: _mark_pattern,
    Win.kind: _mark_win,
    Mate.kind: _mark_mate,
    FindFault.kind: _mark_fault,
    Survive.kind: _mark_survival,
}
