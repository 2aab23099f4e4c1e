"""Hints and an explanation for an exercise that has no author, worked out from a solution."""

from dataclasses import replace

from ..engine.circuit import Circuit
from ..engine.errors import listed
from ..engine.faults import read_fault
from ..engine.notation import Placement, column_name, read_placement
from ..engine.pauli import PauliSum
from ..engine.propagation import trace
from .duel import Duel, Mate
from .exercise import Exercise, Solutions
from .find_fault import FindFault
from .pattern import Pattern, spoken
from .prediction import Prediction
from .survive import Survive


def with_commentary(exercise: Exercise, solutions: Solutions) -> Exercise:
    goal, example = exercise.goal, solutions.example
    if isinstance(goal, Prediction):
        hints, explanation = _on_prediction(exercise.terrain, goal, example[0])
    elif isinstance(goal, FindFault):
        fault = read_fault(example[0], exercise.terrain)
        hints = [
            "An X on a control spreads through every later CX from that wire.",
            f"Look at column {column_name(fault.cells[0].column)}.",
        ]
        explanation = f"One answer is {fault}, which {goal.judge(exercise.terrain, fault).words}."
    elif isinstance(goal, Survive):
        failure = goal.failure(exercise.terrain)
        hints = [f"As it stands: {failure.words}"] if failure else []
        hints.append(f"One way starts with {example[0]}.")
        explanation = f"One shortest way is {listed(example)}. Then no single fault {goal.hazard}."
    else:
        gates = [read_placement(move) for move in example if move != "pass"]
        built, hints = exercise.terrain.place(*gates), move_hints(gates[0], isinstance(goal, Duel))
        if isinstance(goal, Duel):
            left, right = goal.points(built)
            way = "With the best defence, play goes" if isinstance(goal, Mate) else "One way is"
            explanation = f"{way} {', '.join(example)}. Left then scores {left:g} to {right:g}."
        else:
            assert isinstance(goal, Pattern)
            ways = listed(_way(built, army) for army in goal.armies)
            explanation = f"One shortest way is {listed(example)}. Column by column: {ways}."
    return replace(exercise, title=goal.name, hints=tuple(hints), explanation=explanation)


def move_hints(move: Placement, game: bool) -> list[str]:
    name = move.gate.game_name if game else move.gate.name
    return [
        f"Try {name}, whose rule is {move.gate.rule(signs=False)}.",
        f"That {name} goes in column {column_name(move.column)}.",
        f"Play {move.text(game=game)}.",
    ]


def _on_prediction(circuit: Circuit, goal: Prediction, answer: str) -> tuple[list[str], str]:
    gates = dict.fromkeys(placed.gate for placed in circuit.gates)
    rules = "; ".join(f"{gate}: {gate.rule(signs=goal.army.signed)}" for gate in gates)
    start = goal.read_army(answer) if goal.ask == "in" else goal.army
    hints = [f"Take one column at a time{', from the right' * (goal.ask == 'in')}. {rules}."]
    if circuit.columns > 1:
        halfway = circuit.columns // 2
        army = spoken(trace(circuit, start).after(halfway))
        hints.append(f"Just after column {column_name(halfway - 1)}, the army is {army}.")
    checks = f" A check reads 1 if it anticommutes with that, which gives {answer}."
    return hints, f"Column by column: {_way(circuit, start)}.{checks * bool(goal.stabilizers)}"


def _way(circuit: Circuit, army: PauliSum) -> str:
    trail = trace(circuit, army)
    return " → ".join(spoken(trail.after(n)) for n in range(len(trail.steps) + 1))
