"""How each kind of exercise stands on a board."""

from dataclasses import replace

from ..drawing.scene import Aside, Badge, Overlay, Scene
from ..engine.circuit import Circuit
from ..engine.faults import Fault
from ..engine.pauli import PauliSum, Term, single
from ..engine.propagation import no_error, trace
from .duel import Duel
from .exercise import Exercise
from .pattern import Pattern, spoken
from .prediction import Prediction


def _aside(title: str, army: PauliSum) -> Aside:
    return Aside(title, army.terms[0].pauli, spoken(army)[: army.signed])


def pattern_scene(goal: Pattern, circuit: Circuit, index: int = 0) -> Scene:
    """One of the armies, with its target beside the far camp."""
    trails = (trace(circuit, goal.armies[index]),)
    return Scene(circuit, trails, aside=_aside("Goal", goal.targets[index]), ledger=circuit.splits)


def prediction_scene(goal: Prediction, circuit: Circuit, guess: Term) -> Scene:
    guessed = PauliSum((guess,), signed=goal.army.signed)
    if goal.ask == "in":
        return Scene(circuit, (trace(circuit, guessed),), aside=_aside("Arrives", goal.army))
    aside = _aside("You say", guessed) if goal.ask == "out" else None
    return Scene(circuit, (goal.trail(circuit),), aside=aside, overlay=_struck(goal.fault))


def _struck(fault: Fault | None) -> Overlay:
    return Overlay(faults=tuple(Badge(cell, "!", 0) for cell in (fault.cells if fault else ())))


def fault_scene(circuit: Circuit, fault: Fault | None) -> Scene:
    trails = (
        (trace(circuit, replace(no_error(circuit), signed=False), fault=fault),) if fault else ()
    )
    return Scene(circuit, trails, overlay=_struck(fault))


def duel_scene(goal: Duel, circuit: Circuit) -> Scene:
    trails = tuple(
        trace(circuit, single(army), backward=bool(side), game_rules=True)
        for side, army in enumerate(goal.armies)
    )
    return Scene(circuit, trails, game=True, ledger=circuit.splits)


def opening_scene(exercise: Exercise) -> Scene:
    """The exercise as it is set, which gives nothing away."""
    goal, terrain = exercise.goal, exercise.terrain
    if isinstance(goal, Pattern):
        return pattern_scene(goal, terrain)
    if isinstance(goal, Prediction):
        return prediction_scene(goal, terrain, Term(1.0, "I" * terrain.wires))
    return duel_scene(goal, terrain) if isinstance(goal, Duel) else Scene(terrain)
