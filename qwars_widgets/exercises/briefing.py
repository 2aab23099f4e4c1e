"""An exercise in words, for a student who has no author's prompt and perhaps no screen."""

from ..engine.errors import counted, listed
from ..engine.gates import M
from ..engine.notation import column_name
from ..engine.pauli import sparse
from .duel import Duel, Mate
from .exercise import Exercise
from .find_fault import FindFault
from .pattern import Pattern
from .prediction import Prediction
from .survive import Survive
from .symmetry import hands


def whole_task(exercise: Exercise) -> str:
    """The goal's own sentence, and whatever that leaves to the board around it."""
    goal, more = exercise.goal, []
    if isinstance(goal, Pattern):
        more += ["One circuit has to do it for every army."] * (len(goal.armies) > 1)
        more += ["A sign counts where one is shown."] * any(t.signed for t in goal.targets)
    elif isinstance(goal, Prediction) and (labels := goal.labels(exercise.terrain)):
        meaning = {"syndrome": "anticommutes with the army", "readouts": "is flipped"}
        more.append(
            f"Give a digit for {'each of ' * (len(labels) > 1)}{listed(labels)}: "
            f"1 if it {meaning.get(goal.ask, 'fires')}, and 0 if not."
        )
    elif isinstance(goal, Duel):
        more.append(f"Left's army is {goal.armies[0]}, and Right's is {goal.armies[1]}.")
    elif isinstance(goal, Survive):
        more.append(f"Its job is to {_duty(goal)}.")
        if goal.reorder:
            more.append(f"You may exchange columns among {listed(map(column_name, goal.reorder))}.")
        if goal.through:
            more.append(f"Each new gate has to touch wire {listed(goal.through, 'or')}.")
    return " ".join([goal.task(), *more])


def _duty(goal: Survive) -> str:
    if goal.job.prepares:
        return "prepare the state with the code's stabilizers from |0…0⟩"
    measures = [f"{sparse(operator)} at {cell}" for cell, operator in goal.job.measures]
    kept = "leave the encoded data undisturbed"
    return f"measure {listed(measures)}, and {kept}" if measures else kept


def rules_in_force(exercise: Exercise) -> list[str]:
    goal, terrain, rules = exercise.goal, exercise.terrain, exercise.rules
    held = [gate for hand in hands(exercise) for gate in hand.playable]
    said = []
    if isinstance(goal, Duel):
        said.append(
            "Left's army crosses to the right, and Right's to the left. "
            "An X or a Z that arrives scores 1, and a Y scores 2."
        )
    if isinstance(goal, Mate) and goal.moves > 1:
        said.append("You move first, and turns alternate. A side with no legal move passes.")
    if any(gate.size == 2 for gate in held):
        wires = "neighbouring wires" if rules.reach == "adjacent" else "any two wires"
        said.append(f"A two-wire gate joins {wires} in one column, either way up.")
    if M in held and not rules.m_on_edges:
        said.append("M may not go in the first or last column.")
    if terrain.blocked:
        what = "fault" if isinstance(goal, FindFault) else "gate"
        said.append(f"A blocked cell takes no {what}, and soldiers pass it unchanged.")
    if isinstance(goal, FindFault):
        said.append("One fault is a Pauli after a cell, two after one gate, or a wrong readout.")
    if isinstance(goal, Survive):
        said.append(
            "A fault is any Pauli just after a gate, old or new, or a flipped preparation or "
            "readout. Wires outside the code start as |0⟩. Without faults, no detector is random."
        )
    if isinstance(goal, FindFault | Survive) and goal.hazard.harm != "detectors":
        said += ["“Unnoticed” means that no detector fires."] * bool(terrain.notes.detectors)
        said += ["The error's X part and Z part are weighed apart."] * goal.hazard.css
    return said


def answer_form(exercise: Exercise) -> str:
    """How to write an answer. Its examples are patterns, which solve nothing."""
    goal = exercise.goal
    if isinstance(goal, Prediction):
        if labels := goal.labels(exercise.terrain):
            return f"{counted(len(labels), 'digit')}, 0 or 1, in the order {', '.join(labels)}."
        letters = counted(exercise.terrain.wires, "letter")
        return f"{'+ or -, then ' * goal.army.signed}{letters} from I, X, Y and Z, wire 0 first."
    if isinstance(goal, FindFault):
        return "One fault: PAULI@CELL, PAULI@CELL*PAULI@CELL or flip@CELL."
    forms = []
    if sizes := {gate.size for gate in exercise.hand.playable}:
        forms += ["GATE CELL"] * (1 in sizes) + ["GATE CELL CELL (control first)"] * (2 in sizes)
    if isinstance(goal, Survive) and goal.reorder:
        forms.append("exchange COLUMN COLUMN")
    lead = "Your first move" if isinstance(goal, Mate) else "Your moves, with commas between"
    return f"{lead}: {listed(forms or ['pass'], 'or')}."


NOTATION = (
    "A cell is its column's letter and then its wire's number. Wire 0 is the top one, and the "
    "first letter of a Pauli string."
)
