from itertools import product
from math import pi, sqrt

import pytest
from qiskit import QuantumCircuit
from qiskit.circuit import AnnotatedOperation, Gate, InverseModifier, PowerModifier, library
from qiskit.exceptions import QiskitError
from qiskit.quantum_info import Clifford, Operator, random_clifford, random_unitary

from qwars_widgets import Board, QwarsError
from tests.oracles import qiskit_circuit

STANDARD = {
    name: gate
    for name, gate in library.get_standard_gate_name_mapping().items()
    if isinstance(gate, Gate) and gate.num_qubits
}
assert {"h", "ccx", "rz"} <= set(STANDARD), "Tests loop over these."
# No circuit of Clifford and T gates makes these without a spare wire.
BEYOND_T = {"c3sx", "mcx"}


def holding(operation):
    """On qubits out of order, which shows up any mix-up of them."""
    circuit = QuantumCircuit(operation.num_qubits)
    circuit.append(operation, [*range(1, operation.num_qubits), 0])
    return circuit


def custom(wires, *steps, name="mine"):
    circuit = QuantumCircuit(wires, name=name)
    for gate, *arguments in steps:
        getattr(circuit, gate)(*arguments)
    return circuit.to_gate()


def gate_names(operation):
    """The board's gates, once they are seen to make Qiskit's matrix."""
    circuit = holding(operation)
    board = Board.from_qiskit(circuit)
    assert Operator(board.to_qiskit()).equiv(Operator(circuit), atol=1e-6)
    return [move.split()[0] for move in board.gates]


@pytest.mark.parametrize("name", [n for n, gate in STANDARD.items() if not gate.params])
def test_every_fixed_gate_keeps_its_matrix(name):
    if name in BEYOND_T:
        with pytest.raises(QwarsError, match=f"“{name}”.*multiples of π/4"):
            gate_names(STANDARD[name])
    else:
        gate_names(STANDARD[name])


@pytest.mark.parametrize("name", [n for n, gate in STANDARD.items() if gate.params])
def test_every_rotation_that_is_clifford_becomes_clifford_gates(name):
    standard = STANDARD[name]
    steps = (0, 1, 2, -1) if len(standard.params) > 2 else range(-4, 5)
    angles = product([step * pi / 2 for step in steps], repeat=len(standard.params))
    gates = (standard.base_class(*each) for each in angles)
    cliffords = [gate for gate in gates if is_clifford(Operator(gate).data)]
    assert len(cliffords) > 1
    for gate in cliffords:
        assert not {"T", "TDG"} & set(gate_names(gate))


def is_clifford(matrix):
    try:
        return Clifford.from_matrix(matrix).to_operator().equiv(Operator(matrix))
    except QiskitError:
        return False


def test_any_euler_angles_in_eighths_of_a_turn_are_taken():
    for turns in product((0, 1, 2, 3, 7), repeat=3):
        gate_names(library.UGate(*(turn * pi / 4 for turn in turns)))


@pytest.mark.parametrize(
    ("angle", "terms"),
    [(pi, {"X": -1}), (pi / 2, {"Y": 1}), (pi / 4, dict.fromkeys("XY", sqrt(0.5)))],
)
def test_x_through_a_rotation(angle, terms):
    found = Board.from_qiskit(holding(library.RZGate(angle))).forward("X").terms
    assert {pauli: factor for factor, pauli in found} == pytest.approx(terms)


@pytest.mark.parametrize(
    ("operation", "name"),
    [
        (library.RZGate(pi), "Z"),
        (library.RZGate(1.570796), "S"),
        (library.PhaseGate(-pi / 4), "TDG"),
        (library.U2Gate(0, pi), "H"),
        (library.RXGate(2 * pi), "ID"),
        (library.CPhaseGate(pi), "CZ"),
        (library.CRZGate(2 * pi), "Z"),
        (library.UnitaryGate(library.CYGate().to_matrix()), "CY"),
        (library.PermutationGate([1, 0]), "SWAP"),
        (Clifford(library.SXGate()), "SX"),
        (library.SGate().power(2, annotated=True), "Z"),
        (library.ZGate().power(0.5, annotated=True), "S"),
        (library.YGate().control(annotated=True), "CY"),
        (custom(1, ("s", 0), name="h"), "S"),
        (custom(1, name="x"), "ID"),
        (custom(1, ("rz", pi / 8, 0), ("p", pi / 8, 0)), "T"),
        (custom(2, ("cx", 0, 1), ("cx", 1, 0), ("cx", 0, 1)), "SWAP"),
        (custom(2, ("cs", 0, 1), ("cs", 1, 0)), "CZ"),
        (custom(1, ("h", 0), ("z", 0), ("h", 0)).control(annotated=False), "CX"),
    ],
)
def test_a_gate_is_known_by_what_it_does(operation, name):
    assert gate_names(operation) == [name]


@pytest.mark.parametrize(
    "operation",
    [
        library.PauliGate("XIY"),
        library.PermutationGate([2, 0, 3, 1]),
        library.LinearFunction([[1, 1, 0], [0, 1, 0], [1, 0, 1]]),
        library.CXGate(ctrl_state=0),
        library.DiagonalGate([1, 1j, 1j, 1]),
        library.PauliGate("XZ").control(annotated=True),
        library.RZGate(pi).control(annotated=True),
        random_clifford(5, seed=1),
        library.UnitaryGate(random_clifford(4, seed=2).to_matrix()),
        AnnotatedOperation(random_clifford(3, seed=3), [InverseModifier(), PowerModifier(-5)]),
        custom(3, ("rz", 0.3, 0), ("cx", 0, 1), ("h", 2), ("cz", 2, 0), ("rz", -0.3, 0)),
        custom(3, ("ccx", 0, 1, 2), ("x", 0), ("ccx", 0, 1, 2)),
    ],
)
def test_a_clifford_of_any_kind_needs_no_t(operation):
    assert not {"T", "TDG"} & set(gate_names(operation))


def test_a_wide_gate_may_be_clifford_only_as_a_whole():
    ladder = [("cx", wire, wire + 1) for wire in range(29)]
    gate = custom(30, ("rz", 0.3, 0), *ladder, ("rz", -0.3, 0))
    exported = Board.from_qiskit(holding(gate)).to_qiskit()
    assert Clifford(exported) == Clifford(holding(custom(30, *ladder)))


@pytest.mark.parametrize("name", ["ccx", "ccz", "cswap", "cs", "csdg", "ch", "csx"])
def test_a_well_known_gate_is_recognised_from_its_matrix(name):
    assert {"T", "TDG"} & set(gate_names(library.UnitaryGate(STANDARD[name].to_matrix())))


def test_a_custom_gate_keeps_its_own_steps():
    moves = ["H a0", "CX b0 b1", "CX c1 c2", "CX d1 d2"]
    circuit = QuantumCircuit(3)
    circuit.append(qiskit_circuit(3, moves).to_gate(), range(3))
    circuit.delay(10, 0)
    assert set(Board.from_qiskit(circuit).gates) == {*moves, "ID c0"}


def test_a_renamed_standard_gate_is_still_itself():
    gate, circuit = library.XGate().to_mutable(), QuantumCircuit(1)
    gate.name = "h"
    circuit.h(0)
    circuit.append(gate, [0])
    assert Board.from_qiskit(circuit).gates == ("H a0", "X b0")


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        (Gate("h", 1, []), "“h” has no definition"),
        (custom(2, ("cx", 0, 1), ("ry", 0.3, 1)), r"“mine”.*ry\(0.3\)"),
        (library.RZGate(1e-4), "multiples of π/4"),
        (library.RZGate(float("nan")), "“rz”"),
        (library.UnitaryGate(random_unitary(4, seed=1)), "“unitary”"),
        (library.HGate().control(9, annotated=True), "at most 4 controls"),
        (library.HGate().power(10**9, annotated=True), "200,000 gates"),
    ],
)
def test_other_gates_are_refused(operation, cause):
    with pytest.raises(QwarsError, match=cause):
        Board.from_qiskit(holding(operation))
