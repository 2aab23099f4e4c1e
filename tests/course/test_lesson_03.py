from itertools import product

import numpy as np
import pytest
from qiskit.quantum_info import Operator, Pauli, Statevector

from qwars_widgets import Board
from tests.course.reading import printed
from tests.oracles import all_paulis, qiskit_circuit, qiskit_evolve

SHOWN = [
    ("CX", "XI", "+XX"),
    ("CX", "IZ", "+ZZ"),
    ("CX", "YI", "+YX"),
    ("CX", "XX", "+XI"),
    ("CX", "XZ", "-YY"),
    ("CZ", "XI", "+XZ"),
    ("CZ", "XX", "+YY"),
    ("SWAP", "XZ", "+ZX"),
]
STATED = [
    ("CX", "ZI", "+ZI"),
    ("CX", "IX", "+IX"),
    ("CZ", "IX", "+ZX"),
    ("CZ", "ZI", "+ZI"),
    ("CZ", "IZ", "+IZ"),
]


def unitary(*moves):
    return Operator(qiskit_circuit(2, moves))


@pytest.mark.parametrize(("gate", "army", "arrives"), SHOWN + STATED)
def test_rules(gate, army, arrives):
    move = f"{gate} a0 a1"
    assert qiskit_evolve(army, qiskit_circuit(2, [move])) == arrives
    assert str(Board(2, 1).place(move).forward(army)) == arrives


def test_zz_after_the_cx_reads_the_old_target():
    for control, target in product((0, 1), repeat=2):
        after = Statevector.from_label(f"{target}{control}").evolve(unitary("CX a0 a1"))
        assert after == Statevector.from_label(f"{target ^ control}{control}")
        assert after.expectation_value(Pauli("ZZ")) == (-1) ** target


def test_products():
    for first, second, result in [
        ("X", "Z", "-iY"),
        ("Z", "X", "iY"),
        ("XX", "IX", "XI"),
        ("XX", "ZZ", "-YY"),
        ("XZ", "ZX", "YY"),
    ]:
        assert Pauli(first).dot(Pauli(second)) == Pauli(result)


def test_one_z_doubles_in_each_column():
    tree = qiskit_circuit(4, ["CX a2 a1", "CX b0 b1", "CX b3 b2"])
    assert qiskit_evolve("IZII", tree) == "+ZZZZ"


def test_identities():
    assert unitary("CZ a0 a1") == unitary("CZ a1 a0") == Operator(np.diag([1, 1, 1, -1]))
    assert unitary("CZ a0 a1") == unitary("H a1", "CX b0 b1", "H c1")
    assert unitary("CX a0 a1", "CX b0 b1") == unitary()
    assert unitary("SWAP a0 a1", "CX b0 b1", "CX c1 c0", "CX d0 d1") == unitary()


def test_swap_only_moves_soldiers():
    for army in all_paulis(2):
        assert qiskit_evolve(army, qiskit_circuit(2, ["SWAP a0 a1"])) == "+" + army[::-1]


def test_only_a_global_phase_leaves_all_four_armies_alone():
    armies = [Pauli(army) for army in ("XI", "ZI", "IX", "IZ")]
    assert [p for p in all_paulis(2) if all(map(Pauli(p).commutes, armies))] == ["II"]


def test_what_the_code_prints():
    assert printed("03-two-qubit-gates").splitlines() == [
        f"{gate.lower()}: {army} -> {arrives}" for gate, army, arrives in SHOWN
    ]
