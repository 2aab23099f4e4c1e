from random import Random

import pytest
from qiskit.quantum_info import Operator, Pauli, Statevector

from qwars_widgets import Board
from tests.course.reading import printed
from tests.oracles import all_paulis, qiskit_circuit, qiskit_evolve, random_moves, random_pauli

BELL = ["H a0", "CX b0 b1"]
LONGER = ["CX a0 a1", "H b0", "S b1", "CX c1 c2"]
UNDO = ["CX a0 a1", "H b0"]


def commute(first, second):
    return Pauli(first).commutes(Pauli(second))


@pytest.mark.parametrize(
    ("moves", "left", "right"),
    [
        (BELL, "ZI", "XX"),
        (BELL, "XI", "ZI"),
        (BELL, "IZ", "ZZ"),
        (BELL, "IX", "IX"),
        (UNDO, "XX", "ZI"),
        (UNDO, "ZZ", "IZ"),
        (LONGER[:1], "XII", "XXI"),
        (LONGER[:3], "XII", "ZYI"),
        (LONGER, "XII", "ZYX"),
    ],
)
def test_marches_in_both_directions(moves, left, right):
    circuit, board = qiskit_circuit(len(left), moves), Board(len(left), 3).place(*moves)
    assert qiskit_evolve(left, circuit) == str(board.forward(left)) == "+" + right
    assert qiskit_evolve(right, circuit, backward=True) == str(board.backward(right)) == "+" + left


def test_the_bell_circuit_and_its_inverse():
    bell = qiskit_circuit(2, BELL)
    assert Statevector(bell) == Statevector([1, 0, 0, 1]) / 2**0.5
    assert Operator(qiskit_circuit(2, UNDO)) == Operator(bell).adjoint()


def test_s_is_the_gate_that_differs_backward():
    assert qiskit_evolve("X", qiskit_circuit(1, ["S a0"]), backward=True) == "-Y"
    for move in ("H a0", "CX a0 a1", "CZ a0 a1", "SWAP a0 a1"):
        gate = Operator(qiskit_circuit(2, [move]))
        assert gate == gate.adjoint()


def test_armies_commute_at_both_edges_or_at_neither():
    random, seen = Random(4), set()
    for _ in range(60):
        circuit = qiskit_circuit(3, random_moves(random, 3, 4))
        left, right = random_pauli(random, 3), random_pauli(random, 3)
        at_left = commute(left, qiskit_evolve(right, circuit, backward=True))
        seen.add((bool(at_left), bool(commute(qiskit_evolve(left, circuit), right))))
    assert seen == {(True, True), (False, False)}


def test_added_gates_can_change_the_answer():
    assert not commute(qiskit_evolve("ZI", qiskit_circuit(2, BELL)), "ZI")
    assert commute(qiskit_evolve("ZI", qiskit_circuit(2, [*BELL, "H c0"])), "ZI")


def test_which_errors_set_off_the_check():
    for error in all_paulis(2):
        arrives = qiskit_evolve(error, qiskit_circuit(2, BELL))
        assert commute(arrives, "XX") == (error[0] not in "XY")


def test_qiskit_goes_backward_by_default_and_puts_qubit_0_last():
    bell = qiskit_circuit(2, BELL)
    assert list(Pauli("IZ").z) == [True, False]
    assert Pauli("IZ").evolve(bell) == Pauli("IZ").evolve(bell, frame="h") == Pauli("IX")


def test_what_the_code_prints():
    assert printed("04-whole-circuits").splitlines() == [
        "Qiskit's IZ is our ZI",
        '  frame="s": XX, our XX',
        "  default: IX, our XI",
        "Qiskit's ZI is our IZ",
        '  frame="s": ZZ, our ZZ',
        "  default: ZX, our XZ",
    ]
