import subprocess
import sys
from pathlib import Path

import pytest
from qiskit import QuantumCircuit
from qiskit.quantum_info import Operator

from qwars_widgets.engine.gates import GATES, product_measurement
from tests.oracles import CLIFFORD, qiskit_circuit

UNITARY = [*CLIFFORD, "T", "TDG"]


def matrix(name):
    size = GATES[name].size
    return Operator(qiskit_circuit(size, [" ".join([name, *["a0", "a1"][:size]])]))


def row_with(operator):
    return next((GATES[name] for name in UNITARY if matrix(name).equiv(operator)), None)


@pytest.mark.parametrize("name", UNITARY)
def test_inverse_dual_and_symmetry_are_those_of_qiskits_matrices(name):
    gate, turned_over = GATES[name], matrix(name).reverse_qargs()
    frame = QuantumCircuit(gate.size)
    frame.h(range(gate.size))
    assert gate.inverse is row_with(matrix(name).adjoint())
    assert gate.dual is row_with(Operator(frame) @ turned_over @ Operator(frame))
    assert gate.symmetric == (gate.size == 2 and turned_over.equiv(matrix(name)))


def test_only_a_product_is_undone_and_only_a_reset_treats_x_and_z_alike():
    gates = mr, r, _, product = GATES["MR"], GATES["R"], GATES["MZ"], product_measurement("XZ")
    assert [gate.inverse for gate in gates] == [None, None, None, product]
    assert [gate.dual for gate in gates] == [mr, r, None, None]


def test_a_new_gate_needs_only_its_row():
    """In a process of its own, since the formats read the table once."""
    command = [sys.executable, "-m", "tests.engine.new_gates"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.split() == ["XYZ", "ROOTY", "XCY", "ISWAP", "CXS"], done.stderr
