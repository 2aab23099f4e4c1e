"""What Qiskit and Stim make of a lesson's steps, written as the lessons write it."""

from itertools import product

import numpy as np
from qiskit.quantum_info import Operator, Pauli, Statevector

from qwars_widgets import Board
from qwars_widgets.content.any_circuit import load_circuit
from tests.course.circuit_faults import outcome, syndrome
from tests.course.reading import FOLDER
from tests.exercises.naive import arrives_as
from tests.oracles import COLUMNS, circuit_of, qiskit_circuit, qiskit_evolve


def circuit(board):
    """A board from a file has conditions and detectors besides its gates."""
    for path in FOLDER.glob("circuits/*.toml"):
        if Board.load(path) == board:
            return load_circuit(path)
    return circuit_of(board.wires, board.columns, *board.gates)


def march(army, gates, backward=False):
    """With a sign only if it is a minus."""
    return qiskit_evolve(army, qiskit_circuit(len(army), gates), backward).removeprefix("+")


def predicted(step):
    """The answer to a Predict."""
    terrain = circuit(step.board)
    if step.signs or step.ask == "in":
        army = qiskit_circuit(step.board.wires, step.board.gates)
        return qiskit_evolve(step.army, army, step.ask == "in")[0 if step.signs else 1 :]
    found = outcome(terrain, step.army)
    if step.ask == "readouts":
        return _bits(found.flips, sum(placed.gate.reads for placed in terrain.gates))
    if step.ask == "detectors":
        return _bits(found.detectors, len(terrain.notes.detectors))
    return syndrome(found.pauli, step.stabilizers) if step.ask == "syndrome" else found.pauli


def _bits(ones, count):
    return "".join(str(int(index in ones)) for index in range(count))


def builds(step, *moves):
    """Whether those gates meet a Build's targets. The step has to agree with the oracles."""
    armies, targets = ([it] if isinstance(it, str) else it for it in (step.army, step.target))
    gates = [*step.board.gates, *(move.replace("M ", "MR ") for move in moves)]
    met = all(arrives_as(*pair, gates) for pair in zip(armies, targets, strict=True))
    assert step.accepts(*moves) == met
    return met


def commute(first, second):
    return bool(Pauli(first).commutes(Pauli(second)))


def verb(first, second):
    return "commute" if commute(first, second) else "anticommute"


def times(first, second):
    return str(Pauli(first).dot(Pauli(second)))


def row(names):
    """The moves that put one-qubit gates, such as "H S", along wire 0."""
    return [f"{name} {column}0" for name, column in zip(names.split(), COLUMNS, strict=False)]


def gate(names):
    return Operator(qiskit_circuit(1, row(names)))


def seeded_unitary(size, seed):
    """Qiskit's `random_unitary` takes a second to import SciPy's statistics."""
    real, imaginary = np.random.default_rng(seed).normal(size=(2, size, size))
    return np.linalg.qr(real + 1j * imaginary).Q


def ket(start, names):
    """What those gates make of a one-qubit state, such as -i|0⟩."""
    state = Statevector.from_label(start).evolve(gate(names))
    phases = {"": 1, "-": -1, "i": 1j, "-i": -1j}
    (name,) = (
        f"{phase}|{label}⟩"
        for phase, label in product(phases, "01+-")
        if state == Statevector.from_label(label) * phases[phase]
    )
    return name
