"""Lesson 6's physics, from Qiskit and Stim."""

from itertools import combinations

import pytest
import stim
from qiskit.quantum_info import Pauli, Statevector

from tests.course.reading import printed
from tests.course.running import bits, board_file, run
from tests.oracles import stim_frame

REPETITION = ["ZZI", "IZZ"]
X_CHECKS = ["IIIXXXX", "IXXIIXX", "XIXIXIX"]
STEANE = X_CHECKS + [check.replace("X", "Z") for check in X_CHECKS]
BOARD = board_file("circuits/06-repetition.toml")
# The stored qubit is entangled with a spare one, so any harm to any stored state shows.
ENCODED = "H 5\nCX 5 0 5 1 5 2"


def syndrome(error, checks):
    commutes = stim.PauliString(error).commutes
    return "".join("10"[commutes(stim.PauliString(check))] for check in checks)


def stored(alpha, beta):
    return Statevector([alpha, 0, 0, 0, 0, 0, 0, beta])


def after(error):
    return stored(0.6, 0.8j).evolve(Pauli(error[::-1]))


def planted(error):
    return "\n".join([ENCODED, *(f"{letter} {wire}" for wire, letter in enumerate(error))])


@pytest.mark.parametrize(
    ("error", "expected", "left"),
    [
        ("III", "00", "III"),
        ("XII", "10", "III"),
        ("IXI", "11", "III"),
        ("IIX", "01", "III"),
        ("XXI", "01", "XXX"),
        ("XXX", "00", "XXX"),
        ("ZII", "00", "ZII"),
        ("ZZI", "00", "III"),
    ],
)
def test_the_repetition_code_and_its_decoder(error, expected, left):
    assert syndrome(error, REPETITION) == expected
    readouts, simulator = run(BOARD["gates"], start=planted(error), conditions=BOARD["conditions"])
    assert bits(readouts) == expected
    wanted = run([], start=planted(left))[1]
    assert simulator.canonical_stabilizers() == wanted.canonical_stabilizers()


def test_two_cxs_copy_the_parity_to_the_ancilla():
    gates = ["CX a0 a2", "CX b1 b2"]
    assert [stim_frame(army, gates)[0] for army in ("XII", "IXI", "XXI")] == ["XIX", "IXX", "XXI"]


def test_finding_an_error_does_not_remove_it():
    checks = [gate for gate in BOARD["gates"] if gate[0] != "X"]
    assert stim_frame("IXIII", checks) == ("IXIII", (0, 1))


def test_stabilizers_and_logical_operators():
    assert after("ZZI") == after("IZZ") == stored(0.6, 0.8j)
    assert after("XXX") == stored(0.8j, 0.6)
    assert after("ZII") == after("ZZZ") == after("IIZ") == stored(0.6, -0.8j)


def test_it_takes_three_bit_flips_to_go_unnoticed():
    flips = stim.PauliString.iter_all(3, min_weight=1, allowed_paulis="X")
    assert [str(error) for error in flips if syndrome(error, REPETITION) == "00"] == ["+XXX"]


def test_the_steane_checks_commute():
    assert {syndrome(check, STEANE) for check in STEANE} == {"000000"}
    for first, second in combinations(X_CHECKS, 2):
        assert sum(a == b == "X" for a, b in zip(first, second, strict=True)) == 2


def test_a_steane_syndrome_spells_the_place_and_the_kind():
    found = {}
    for wire in range(7):
        place = f"{wire + 1:03b}"
        for letter, expected in {"X": "000" + place, "Y": place * 2, "Z": place + "000"}.items():
            error = "I" * wire + letter + "I" * (6 - wire)
            assert syndrome(error, STEANE) == expected
            found[expected] = error
    assert len(found) == 21
    assert "000000" not in found
    assert (found["110000"], found["011011"]) == ("IIIIIZI", "IIYIIII")


def test_the_steane_code_has_distance_three():
    errors = stim.PauliString.iter_all(7, min_weight=1, max_weight=2)
    assert all("1" in syndrome(error, STEANE) for error in errors)
    assert syndrome("XXXIIII", STEANE) == syndrome("ZZZIIII", STEANE) == "000000"
    assert syndrome("XXXIIII", ["ZZZIIII"]) == "1"  # so neither is a stabilizer


def test_at_distance_three_no_product_of_two_one_qubit_errors_is_silent_and_harmful():
    errors = [Pauli("I" * wire + p + "I" * (6 - wire)) for wire in range(7) for p in "XYZ"]
    for first, second in combinations(errors, 2):
        both = first.dot(second)
        assert sum(both.x | both.z) <= 2
        assert any(both.anticommutes(Pauli(check)) for check in STEANE)


def test_the_live_code():
    assert printed("06-stabilizers").splitlines() == [
        "XII -> 10",
        "IXI -> 11",
        "IIX -> 01",
        "XXI -> 01",
        "Steane: 21 errors, 21 syndromes",
        "Any unnoticed? False",
    ]
