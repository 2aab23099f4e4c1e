from itertools import combinations

import pytest
import stim
from qiskit.quantum_info import Pauli, Statevector

from tests.course.answers import builds, predicted, times
from tests.course.circuit_faults import STEANE, STEANE_X, is_logical, syndrome
from tests.course.reading import NUMBERS, Lesson
from tests.course.running import bits, board_file, run
from tests.exercises.naive_faults import least_weight

LESSON = Lesson("06-stabilizers")
CHECKS = ("ZZI", "IZZ")
STORED = Statevector([0.6, 0, 0, 0, 0, 0, 0, 0.8])
LONE = ["I" * wire + letter + "I" * (6 - wire) for wire in range(7) for letter in "XYZ"]


def after(error):
    """The stored state, such as α|100⟩ + β|011⟩."""
    terms = STORED.evolve(Pauli(error[::-1])).to_dict()
    alpha, beta = sorted(terms, key=lambda label: abs(terms[label]))
    return f"α|{alpha[::-1]}⟩ {'+' if terms[beta].real > 0 else '-'} β|{beta[::-1]}⟩"


def distance(checks, logicals, letters="XYZ"):
    errors = stim.PauliString.iter_all(len(checks[0]), allowed_paulis=letters)
    return next(error.weight for error in errors if is_logical(error, checks, logicals))


def test_the_checks_ask_whether_neighbours_agree():
    step = LESSON["stabilizers-first-syndrome"]
    assert "a measurement of {} or of {}".format(*step.stabilizers) in LESSON
    first, second = ("disagree" if bit == "1" else "agree" for bit in predicted(step))
    assert f"The state is now {after(step.army)}" in step
    assert f"In {after(step.army)} wires 0 and 1 {first}, and wires 1 and 2 {second}" in step


def test_two_cxs_copy_the_parity_to_the_ancilla():
    assert builds(LESSON["stabilizers-ancilla"], "CX a0 a2", "CX b1 b2")
    assert not builds(LESSON["stabilizers-ancilla"], "CX a2 a0", "CX b2 b1")
    step = LESSON["stabilizers-middle-qubit"]
    assert f"so the syndrome is {predicted(step)}" in step


@pytest.mark.parametrize("wire", range(3))
def test_the_decoders_table_is_its_circuit(wire):
    error, board = "I" * wire + "X" + "I" * (2 - wire), board_file("circuits/06-repetition.toml")
    readouts, end = run(board["gates"], start=f"X {wire}", conditions=board["conditions"])
    assert bits(readouts) == syndrome(error, CHECKS)
    assert [end.peek_z(data) for data in range(3)] == [1, 1, 1]
    assert f"| {error} | {bits(readouts)} | X on wire {wire} |" in LESSON


def test_one_flip_is_corrected_and_two_are_not():
    one, two = LESSON["stabilizers-one-flip"], LESSON["stabilizers-two-flips"]
    assert predicted(one) == "IIIII"
    assert f"syndrome {syndrome(one.army, CHECKS)} calls for an X on wire 2" in one
    assert f"{two.army[:3]} has the syndrome {syndrome(two.army, CHECKS)}, just as IIX has" in two
    assert f"turns {two.army[:3]} into {predicted(two)[:3]}" in two
    assert f"| none | {syndrome('III', CHECKS)} | none |" in LESSON
    found = (syndrome(error, CHECKS) for error in ("XII", "IXI", "IIX"))
    assert "gives XII the syndrome {}, IXI {} and IIX {}".format(*found) in LESSON


def test_stabilizers_and_logical_operators():
    step = LESSON["stabilizers-silent-errors"]
    assert f"XXX has the syndrome {syndrome('XXX', CHECKS)}" in LESSON
    (silent,) = {syndrome(error, CHECKS) for error in ("ZII", "ZZI")}
    assert f"ZII and ZZI both have the syndrome {silent}" in step
    assert step.right_choices() == [f"Only {e}" for e in ("ZII", "ZZI") if after(e) != after("III")]
    assert f"ZII gives {after('ZII')}" in step
    weight = least_weight("ZZZ", CHECKS)
    assert f"ZZZ is {times('ZZZ', 'ZZI')} times ZZI, so it counts as weight {weight}" in LESSON


def test_the_distances():
    logicals = ["XXX", "ZII"]
    assert f"the repetition code has distance {distance(CHECKS, logicals, 'X')}" in LESSON
    assert f"as a quantum code its distance is {distance(CHECKS, logicals)}" in LESSON
    assert f"The Steane code has distance {distance(STEANE, ['X' * 7, 'Z' * 7])}" in LESSON


def test_the_table_of_steane_checks():
    for x, z in zip(STEANE[:3], STEANE[3:], strict=True):
        wires = ", ".join(map(str, stim.PauliString(x).pauli_indices()))
        assert f"| {wires} | {x} | {z} |" in LESSON
    wires = [set(stim.PauliString(check).pauli_indices()) for check in STEANE_X]
    (shared,) = {len(first & second) for first, second in combinations(wires, 2)}
    assert f"Any two rows share {NUMBERS[shared]} wires" in LESSON


def test_a_steane_syndrome_spells_the_place_and_the_kind():
    step = LESSON["stabilizers-steane-syndrome"]
    x_bits, z_bits = predicted(step)[:3], predicted(step)[3:]
    assert tuple(step.stabilizers) == STEANE
    assert f"A Z strikes wire {step.army.index('Z')}" in step
    assert f"They read {x_bits}, and the Z checks read {z_bits}" in step
    assert f"Read {x_bits} as a binary number and you get {int(x_bits, 2)}" in LESSON


def test_the_student_decodes():
    step = LESSON["stabilizers-steane-decode"]
    tab = step.open()
    (error,) = (error for error in LONE if tab.type(error, box="Answer").ticked)
    (read,) = {syndrome(error, checks) for checks in (STEANE[:3], STEANE[3:])}
    assert f"X checks read {read}, and so do its Z checks" in step
    assert f"{read} is {int(read, 2)}, and the third wire is wire {error.index('Y')}" in step


def test_every_one_qubit_error_has_a_syndrome_of_its_own():
    count = len({syndrome(error, STEANE) for error in LONE} - {"000000"})
    assert f"make {len(LONE)} one-qubit errors. They have {count} different syndromes" in LESSON
    assert f"its {len(LONE)} one-qubit errors {count} different syndromes" in LESSON


def test_what_the_code_prints():
    assert LESSON["stabilizers-qiskit"].printed() == [
        *(f"{error} -> {syndrome(error, CHECKS)}" for error in ("XII", "IXI", "IIX", "XXI")),
        "Steane: 21 errors, 21 syndromes",
        "Any unnoticed? False",
    ]
