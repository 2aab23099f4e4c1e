"""Random exercises about faults, on circuits that prepare a cat state and test it."""

from dataclasses import replace
from random import Random

from ..engine.annotations import Annotations, Parity
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.gates import GATES
from ..engine.notation import Cell, Placement
from ..game.hand import Hand
from .exercise import Exercise
from .find_fault import FindFault
from .hazard import Hazard
from .job import Job
from .survive import Survive

_STATE = "This circuit prepares the cat state |0…0⟩ + |1…1⟩ on wires 0 to {last}."


def _cat(random: Random, size: int, tests: int, spare: int) -> tuple[Circuit, Hazard]:
    """A random tree of CXs, and then `spare` columns before each test's ancilla is measured."""
    order = random.sample(range(size), size)
    gates = [Placement(GATES["H"], 0, (order[0],))]
    for column in range(1, size):
        gates.append(Placement(GATES["CX"], column, (random.choice(order[:column]), order[column])))
    readouts = [Cell(size + spare, size + test) for test in range(tests)]
    gates += [Placement(GATES["MZ"], column, (wire,)) for column, wire in readouts]
    notes = Annotations(detectors=tuple(Parity((cell,)) for cell in readouts))
    wires = size + tests
    pairs = (("I" * wire + "ZZ").ljust(wires, "I") for wire in range(size - 1))
    code = Code(wires, (("X" * size).ljust(wires, "I"), *pairs))
    circuit = Circuit(wires, size + spare + 1, notes=notes).place(*gates)
    return circuit, Hazard(code, css=True)


def fault_draft(random: Random, level: int) -> Exercise:
    size, tests = ((4, 0), (4, 0), (5, 1), (6, 1), (8, 2))[level - 1]
    circuit, hazard = _cat(random, size, tests, 2 * tests)
    for test in range(tests):
        for column, wire in enumerate(random.sample(range(size), 2), size + 2 * test):
            circuit = circuit.place(Placement(GATES["CX"], column, (wire, size + test)))
    goal = FindFault(hazard)
    prompt = f"{_STATE.format(last=size - 1)} {goal.task()}"
    return Exercise(circuit, goal, par=1 + (level > 3), prompt=prompt)


def survive_draft(random: Random, level: int) -> Exercise:
    """The student builds the test, of which the easiest level gives half."""
    size = (4, 4, 5, 7, 8)[level - 1]
    circuit, hazard = _cat(random, size, 1, 2)
    if level == 1:
        circuit = circuit.place(Placement(GATES["CX"], size, (random.randrange(size), size)))
    circuit = circuit.block(Cell(column, size) for column in range(size))
    goal = Survive(hazard, Job(hazard.code, prepares=True), through=(size,))
    exercise = Exercise(circuit, goal, Hand.of({"CX": 2 - (level == 1)}))
    return replace(exercise, prompt=f"{_STATE.format(last=size - 1)} {goal.task()}")
