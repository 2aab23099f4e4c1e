"""Random circuits that prepare a cat state and test it."""

from random import Random

from ....engine.annotations import Annotations, Parity
from ....engine.circuit import Circuit
from ....engine.codes import Code
from ....engine.gates import GATES
from ....engine.notation import Cell, Placement
from .hazard import Hazard

CAT_STATE = "This circuit prepares the cat state |0…0⟩ + |1…1⟩ on wires 0 to {last}."


def random_cat(random: Random, size: int, tests: int, spare: int) -> tuple[Circuit, Hazard]:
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
