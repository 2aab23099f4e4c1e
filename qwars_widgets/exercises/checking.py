"""Proving that an exercise is sound, and estimating how hard it is."""

from bisect import bisect_right
from typing import NamedTuple

from ..engine.errors import counted
from ..search.budget import Budget, OutOfTimeError
from .exercise import Exercise, Solutions
from .find_fault import FindFault
from .prediction import Prediction

LEVELS = range(1, 6)


class Flaw(NamedTuple):
    cause: str
    key: tuple[str, ...] = ("goal",)  # where in its file


class Verdict(NamedTuple):
    solutions: Solutions | None
    flaws: tuple[Flaw, ...]
    cut_short: bool = False
    difficulty: int = 0  # an estimate from 1 to 5, or 0 with no solution to go by


def check_exercise(exercise: Exercise, budget: Budget) -> Verdict:
    """Its difficulty comes from the positions that the search tried for each solution."""
    goal = exercise.goal
    try:
        solutions = goal.search(exercise, budget)
    except OutOfTimeError:
        cause = (
            f"The search was cut short after {counted(budget.positions, 'position')}, "
            "so nothing is proven."
        )
        return Verdict(None, (Flaw(cause),), cut_short=True)
    if solutions is None:
        return Verdict(None, (Flaw(_unsolvable(exercise)),))
    if not solutions.length:
        return Verdict(solutions, (Flaw("The goal is met before any move is made."),))
    flaws, needed = [], counted(solutions.length, "move")
    example = ", ".join(solutions.example)
    if solutions.length < goal.stated_moves:
        cause = f"It can be done in {needed}, not {goal.stated_moves}: {example}."
        flaws.append(Flaw(cause, ("goal", "moves")))
    if exercise.par not in (0, solutions.length) and not goal.guessed:
        cause = f"par is {exercise.par}, but the shortest solution has {needed}: {example}."
        flaws.append(Flaw(cause, ("par",)))
    effort = budget.positions / (1 if isinstance(goal, Prediction) else solutions.number)
    return Verdict(solutions, tuple(flaws), difficulty=1 + bisect_right(goal.efforts, effort))


def _unsolvable(exercise: Exercise) -> str:
    goal = exercise.goal
    if isinstance(goal, FindFault):
        return f"No single fault {goal.hazard}."
    if not isinstance(goal, Prediction):
        within = f" in {counted(goal.stated_moves, 'move')}" * bool(goal.stated_moves)
        return f"It can't be solved{within} with this hand and board."
    if goal.army.signed and not all(placed.gate.unitary for placed in exercise.terrain.gates):
        return "A sign has no meaning after a measurement or reset, so it can't be asked for."
    if goal.ask in ("readouts", "detectors") and not goal.labels(exercise.terrain):
        return f"The circuit has no {goal.ask} to predict."
    if goal.ask == "in":
        return "No single army arrives as the target."
    return "The army arrives as a sum, so there is no one Pauli string to predict."
