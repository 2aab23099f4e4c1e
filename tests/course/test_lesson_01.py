from qiskit.quantum_info import Pauli, Statevector

from qwars_widgets import Board
from qwars_widgets.exercises.recruiting import Requirements
from tests.course.reading import printed
from tests.oracles import all_paulis, qiskit_circuit, qiskit_evolve


def test_lesson_one_s_values():
    assert Requirements(points=2, weight=1).checklist("Y") == [
        (True, "Points must be 2: you have 2."),
        (True, "Weight must be 1: you have 1."),
    ]
    flags = Board(2, 1).place("Z a0", "Z a1")
    for army, commutes in (("XX", True), ("XI", False)):
        assert Pauli(army).commutes(Pauli("ZZ")) == commutes
        assert str(flags.forward(army)) == ("+" if commutes else "-") + army
    assert Pauli("XYZI").commutes(Pauli("ZYXX"))
    assert 1j * Pauli("X").dot(Pauli("Z")) == Pauli("Y")


def test_the_order_of_x_and_z_changes_a_sign():
    zero, one, x, z = *map(Statevector.from_label, "01"), Pauli("X"), Pauli("Z")
    assert zero.evolve(x).evolve(z) == -one
    assert zero.evolve(z).evolve(x) == one


def test_strings_commute_when_their_clashes_are_even():
    for p in all_paulis(2):
        for q in all_paulis(2):
            clashes = sum(a != b and "I" not in (a, b) for a, b in zip(p, q, strict=True))
            assert Pauli(p).commutes(Pauli(q)) == (clashes % 2 == 0)


def test_a_y_or_a_z_makes_the_third_clash():
    for flag, arrives in (("X", "+XYX"), ("Y", "-XYX"), ("Z", "-XYX")):
        assert qiskit_evolve("XYX", qiskit_circuit(3, ["Z a0", "X a1", f"{flag} a2"])) == arrives


def test_only_the_middle_wire_sets_off_both_checks():
    lone = [army for army in all_paulis(3) if army.count("I") == 2]
    both = [a for a in lone if all(Pauli(a).anticommutes(Pauli(c)) for c in ("ZZI", "IZZ"))]
    assert both == ["IXI", "IYI"]


def test_what_the_code_prints():
    assert printed("01-soldiers").splitlines() == [
        "iXZ is Y",
        "IYI has weight 1",
        "XI commutes with ZZ: False",
        "XX commutes with ZZ: True",
    ]
