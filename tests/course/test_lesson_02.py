from itertools import product

import pytest
from qiskit.quantum_info import Operator, Pauli, Statevector

from qwars_widgets import Board
from tests.course.reading import printed
from tests.oracles import COLUMNS, qiskit_circuit, qiskit_evolve


def moves(gates):
    return [f"{gate} {column}0" for gate, column in zip(gates.split(), COLUMNS, strict=False)]


def row(gates):
    return qiskit_circuit(1, moves(gates))


@pytest.mark.parametrize(
    ("gates", "army", "arrives"),
    [
        ("H", "X", "+Z"),
        ("H", "Z", "+X"),
        ("H", "Y", "-Y"),
        ("S", "X", "+Y"),
        ("S", "Y", "-X"),
        ("S", "Z", "+Z"),
        ("S S", "X", "-X"),
        ("S S S", "X", "-Y"),
        ("H S", "Z", "+Y"),
        ("S H", "Z", "+X"),
        ("H S H", "X", "+X"),
        ("H S H", "Z", "-Y"),
        ("H S S H", "Z", "-Z"),
    ],
)
def test_marches(gates, army, arrives):
    assert qiskit_evolve(army, row(gates)) == arrives
    assert str(Board(1, 4).place(*moves(gates)).forward(army)) == arrives


@pytest.mark.parametrize(
    ("gates", "same"),
    [
        ("H H", "ID"),
        ("S S", "Z"),
        ("S S S", "SDG"),
        ("S S S S", "ID"),
        ("H S H", "SX"),
        ("SX SX", "X"),
        ("H S S H", "X"),
    ],
)
def test_identities(gates, same):
    assert Operator(row(gates)) == Operator(row(same))


def test_the_runs_that_are_compared():
    state = Statevector.from_label
    for start, gates, end in ("0", "H", "+"), ("0", "X H", "-"), ("+", "H", "0"), ("+", "Z H", "1"):
        assert state(start).evolve(row(gates)) == state(end)
    for gates in ("Y", "SDG X S"):
        assert state("0").evolve(row(gates)) == 1j * state("1")
        assert state("1").evolve(row(gates)) == -1j * state("0")
    x, y, z = map(Pauli, "XYZ")
    assert (1j * z.dot(x), 1j * y.dot(z)) == (-y, -x)


def test_h_and_s_make_all_24_cliffords_and_x_and_z_tell_them_apart():
    found = {}
    for gates in (word for length in range(7) for word in product("HS", repeat=length)):
        circuit = row(" ".join(gates))
        images = qiskit_evolve("X", circuit), qiskit_evolve("Z", circuit)
        assert found.setdefault(images, Operator(circuit)).equiv(circuit)
    assert len(found) == 24
    assert {x for x, _ in found} == {sign + letter for sign in "+-" for letter in "XYZ"}


def test_what_the_code_prints():
    assert printed("02-h-and-s").splitlines() == [
        "H: X -> Z",
        "H: Y -> -Y",
        "H: Z -> X",
        "S: X -> Y",
        "S: Y -> -X",
        "S: Z -> Z",
    ]
