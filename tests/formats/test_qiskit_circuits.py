from random import Random

import pytest
from qiskit import QuantumCircuit, QuantumRegister
from qiskit.quantum_info import Clifford, random_clifford

from qwars_widgets import Board, QwarsError
from qwars_widgets.engine.gates import GATES
from tests.oracles import qiskit_circuit, qiskit_evolve, random_moves, random_pauli


@pytest.mark.parametrize("seed", range(15))
def test_a_board_becomes_the_same_clifford(seed):
    moves = random_moves(Random(seed), 5, 6)
    assert Clifford(Board(5, 6).place(*moves).to_qiskit()) == Clifford(qiskit_circuit(5, moves))


@pytest.mark.parametrize("seed", range(15))
def test_a_qiskit_circuit_keeps_its_action(seed):
    circuit, error = random_clifford(4, seed).to_circuit(), random_pauli(Random(seed), 4)
    assert str(Board.from_qiskit(circuit).forward(error)) == qiskit_evolve(error, circuit)


@pytest.mark.parametrize("seed", range(15))
def test_a_round_trip_keeps_the_layout(seed):
    board = Board(4, 7).place(*random_moves(Random(seed), 4, 6, list(GATES), fill=0.5))
    assert Board.from_qiskit(board.to_qiskit()) == board


def test_gates_added_in_qiskit_are_not_lost():
    circuit = Board(2, 3).place("H c0").to_qiskit()
    circuit.cx(0, 1)
    assert Board.from_qiskit(circuit).gates == ("H a0", "CX b0 b1")


def test_readouts_keep_their_order_and_measure_then_reset_is_one_gate():
    circuit = QuantumCircuit(3, 3)
    circuit.h(2)
    circuit.measure([2, 0, 1], [0, 1, 2])
    circuit.reset(0)
    board = Board.from_qiskit(circuit)
    assert [board.forward(error).flips for error in ("IIZ", "XII", "IXI")] == [(0,), (1,), (2,)]
    assert board.forward("XXI").pauli == "IXI"


def test_registers_are_numbered_through_and_a_barrier_starts_a_column():
    first, second = QuantumRegister(1), QuantumRegister(2)
    circuit = QuantumCircuit(first, second)
    circuit.h(first[0])
    circuit.barrier()
    circuit.cx(second[1], second[0])
    assert Board.from_qiskit(circuit).gates == ("H a0", "CX b2 b1")


def test_what_a_board_cannot_hold_is_refused_by_name():
    rotation, impostor, fake = QuantumCircuit(1), QuantumCircuit(1), QuantumCircuit(1, name="h")
    rotation.rz(0.3, 0)
    fake.s(0)
    impostor.append(fake.to_gate(), [0])
    for circuit, cause in (
        (rotation, "“rz” on qubit 0"),
        (impostor, "“h” on qubit 0"),
        ("h 0", "not str"),
    ):
        with pytest.raises(QwarsError, match=cause):
            Board.from_qiskit(circuit)
