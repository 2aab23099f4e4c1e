from functools import reduce

import pytest
import stim
from qiskit.quantum_info import Pauli, Statevector

from tests.course.answers import predicted
from tests.course.circuit_faults import STEANE, syndrome
from tests.course.reading import Lesson
from tests.course.running import board_file

LESSON = Lesson("12-shors-code")
X_CHECKS = ("XXXXXXIII", "IIIXXXXXX")
Z_CHECKS = tuple("I" * wire + "ZZ" + "I" * (7 - wire) for wire in (0, 1, 3, 4, 6, 7))
SHOR, FIVE = X_CHECKS + Z_CHECKS, ("XZZXI", "IXZZX", "XIXZZ", "ZXIXZ")
CODES = {
    "Repetition": ("ZZI", "IZZ"),
    "Four-qubit": ("XXXX", "ZZZZ"),
    "Five-qubit": FIVE,
    "Steane": STEANE,
    "Shor": SHOR,
}
ZERO, ONE = (
    reduce(Statevector.tensor, [Statevector([1, 0, 0, 0, 0, 0, 0, sign]) / 2**0.5] * 3)
    for sign in (1, -1)
)


def dense(error, wires=9):
    padded = stim.PauliString(wires) * stim.PauliString(str(error).replace(" ", "*"))
    return str(padded).lstrip("+-i").replace("_", "I")


def errors(wires, weight):
    return stim.PauliString.iter_all(wires, min_weight=weight, max_weight=weight)


def group(checks):
    found = [stim.PauliString(len(checks[0]))]
    for check in map(stim.PauliString, checks):
        found += [member * check for member in found]
    return {dense(member, 0) for member in found}


def silent(checks, weight):
    paulis = list(map(stim.PauliString, checks))
    return {dense(e, 0) for e in errors(len(checks[0]), weight) if all(map(e.commutes, paulis))}


def numbers(checks):
    n, stabilizers = len(checks[0]), group(checks)
    d = next(weight for weight in range(1, n) if silent(checks, weight) - stabilizers)
    return f"[[{n}, {n - (len(stabilizers) - 1).bit_length()}, {d}]]"


def syndromes(checks, letters="XYZ"):
    """Of each one-qubit error."""
    wires = range(len(checks[0]))
    return [syndrome(f"{letter}{wire}", checks) for wire in wires for letter in letters]


def hit(state, error):
    return state.evolve(Pauli(dense(error)[::-1]))


def test_the_checks_are_those_of_shors_states():
    assert tuple(map(dense, LESSON["shor-y-error"].stabilizers)) == SHOR
    assert [check for check in SHOR if (hit(ZERO, check), hit(ONE, check)) != (ZERO, ONE)] == []
    assert r"|\bar 0⟩ = (|000⟩ + |111⟩)^{\otimes 3}" in LESSON
    assert r"|\bar 1⟩ = (|000⟩ - |111⟩)^{\otimes 3}" in LESSON


def test_the_predictions():
    for name in ("shor-bit-flip", "shor-phase-flip", "shor-five-qubits"):
        assert f"They read {predicted(LESSON[name])}." in LESSON[name]
    step, of_z, of_x = LESSON["shor-y-error"], syndrome("Z4", X_CHECKS), syndrome("X4", Z_CHECKS)
    assert predicted(step) == of_z + of_x
    assert f"read {of_z}, as for Z4 alone. The Z checks read {of_x}, as for X4 alone" in step


def test_two_zs_of_a_block_share_a_syndrome_and_a_correction():
    step, pairs = LESSON["shor-same-syndrome"], silent(SHOR, 2)
    assert pairs == {dense(f"Z{a} Z{b}") for b in range(9) for a in range(b) if a // 3 == b // 3}
    assert pairs < group(SHOR)
    assert all(step.accepts(pair, box="Answer") for pair in pairs)
    assert not step.accepts("IIZZIIIII", box="Answer")
    stored, step = ZERO * 0.6 + ONE * 0.8j, LESSON["shor-one-correction"]
    assert hit(hit(stored, "Z7"), "Z6") == stored
    assert "The error is Z7, but the decoder can't tell, and applies Z6" in step
    assert step.right_choices() == ["The data is restored"]


def test_the_counts_of_syndromes():
    found = syndromes(SHOR)
    assert (len(found), len(set(found) - {"0" * 8})) == (27, 21)
    assert f"has {len(found)} one-qubit errors, but only {len(set(found))} syndromes" in LESSON
    assert f"Its {len(found)} one-qubit errors have {len(set(found))} syndromes" in LESSON
    kinds = (len(set(syndromes(SHOR, letter))) for letter in "XYZ")
    assert "{} for the Xs, {} for the Ys and {} for the Zs".format(*kinds) in LESSON
    found = syndromes(FIVE)
    count = len(set(found) - {"0000"})
    assert tuple(LESSON["shor-five-qubits"].stabilizers) == FIVE
    assert "their letters: {}, {}, {} and {}".format(*FIVE) in LESSON
    assert f"give {count} syndromes besides 0000, and the {len(found)} one-qubit errors" in LESSON


def test_the_lightest_logical_operators():
    step = LESSON["shor-lightest-logical"]
    (logical_z,) = step.anticommutes_with
    assert (hit(ZERO, logical_z), hit(ONE, logical_z)) == (ZERO, -ONE)
    flips = {e for e in silent(SHOR, 3) if (hit(ZERO, e), hit(ONE, e)) == (ONE, ZERO)}
    assert dense("Z0 Z3 Z6") in flips
    assert {e for e in silent(SHOR, 3) if step.accepts(e, box="Answer")} == flips
    assert f"So Shor's code has distance {numbers(SHOR)[-3]}" in LESSON
    assert f"9 qubits and {len(SHOR)} checks, so it is a {numbers(SHOR)} code" in LESSON


@pytest.mark.parametrize(("name", "checks"), CODES.items())
def test_the_table_of_codes(name, checks):
    xs, zs = ([s for s in group(checks) if set(s) <= {"I", letter}] for letter in "XZ")
    css = "yes" if len(xs) * len(zs) == len(group(checks)) else "no"
    assert f"| {name} | {numbers(checks)} | {css} |" in LESSON


def test_the_four_qubit_code_and_the_surface_code():
    checks = CODES["Four-qubit"]
    assert LESSON["shor-four-qubits"].right_choices() == [numbers(checks)]
    assert "XXII" in silent(checks, 2) - group(checks)
    goal = board_file("exercises/08-turn-the-hook.toml")["goal"]
    surface = [dense(check) for check in goal["stabilizers"]]
    most = max(stim.PauliString(check).weight for check in surface)
    assert f"also {numbers(surface)}, but none of its checks touches more than {most}" in LESSON


def test_what_the_code_prints():
    assert LESSON["shor-qiskit-syndromes"].printed() == [
        "Shor: 27 errors, 21 syndromes",
        "Five-qubit: 15 errors, 15 syndromes",
    ]
    assert LESSON["shor-stim-distance"].printed() == [
        f"weight {w}: {len(silent(SHOR, w))} silent, {len(silent(SHOR, w) - group(SHOR))} logical"
        for w in (1, 2, 3)
    ]
