import re
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest
import stim
from qiskit.circuit.library import RXGate
from qiskit.quantum_info import DensityMatrix, Kraus, Operator, Pauli, SparsePauliOp, Statevector

from tests.course.answers import builds, ket, predicted
from tests.course.circuit_faults import is_logical, syndrome
from tests.course.reading import Lesson
from tests.course.running import bits, board_file, outcomes, run

LESSON = Lesson("11-noise")
CHECKS = ("ZZI", "IZZ")
STORED = Statevector([0.6, 0, 0, 0, 0, 0, 0, 0.8])
TURN = Operator(RXGate(np.radians(20)))
BOARD = board_file("circuits/06-repetition.toml")
RATES = (0.01, 0.1, 0.5, 0.6)


def chances(channel):
    """Of X, Y and Z, which Stim tells apart by the two checks of a Bell pair."""
    text = f"H 0\nCX 0 1\n{channel} 0\nMPP Z0*Z1 X0*X1\nDETECTOR rec[-2]\nDETECTOR rec[-1]"
    shots = stim.Circuit(text).compile_detector_sampler(seed=0).sample(100_000)
    return [(shots == fired).all(axis=1).mean() for fired in ([1, 0], [1, 1], [0, 1])]


def decoded(error):
    start = "\n".join(f"{letter} {wire}" for wire, letter in enumerate(error))
    readouts, end = run(BOARD["gates"], start=start, conditions=BOARD["conditions"])
    return bits(readouts), end.peek_z(0) == -1


def chance_of(happens, p, letter="X"):
    errors = map("".join, product("I" + letter, repeat=3))
    return sum(prod(1 - p if one == "I" else p for one in e) for e in errors if happens(e))


def failure(p):
    return chance_of(lambda error: decoded(error)[1], p)


def measured(readouts):
    """The chance of that syndrome after the turn, and the state that it leaves."""
    state = STORED.evolve(TURN, [0])
    for check, bit in zip(CHECKS, readouts, strict=True):
        state = (state + state.evolve(Pauli(check[::-1])) * (-1) ** int(bit)) / 2
    size = np.linalg.norm(state.data)
    return size**2, state / size


@pytest.mark.parametrize(
    ("name", "channel"),
    [("Bit-flip", "X_ERROR"), ("Dephasing", "Z_ERROR"), ("Depolarizing", "DEPOLARIZE1")],
)
def test_the_table_of_noise_is_stims(name, channel):
    words = {0: "0", 0.1: "p/3", 0.3: "p"}
    row = " | ".join(words[round(chance, 2)] for chance in chances(f"{channel}(0.3)"))
    assert f"| {name} | {row} |" in LESSON


def test_dephasing_harms_only_the_superposition():
    step = LESSON["noise-dephasing"]
    assert outcomes(step.board.gates, start="H 1") == {"00"}
    assert f"Only b{predicted(step).index('1')} flips" in step
    assert f"A Z leaves {ket('0', 'Z')} alone, but turns |+⟩ into {ket('+', 'Z')}" in step


def test_depolarizing_noise():
    step, weights = LESSON["noise-depolarizing"], {"I": 0.7, "X": 0.1, "Y": 0.1, "Z": 0.1}
    noise = Kraus([Pauli(letter).to_matrix() * w**0.5 for letter, w in weights.items()])
    flipped = DensityMatrix.from_label("0").evolve(noise).probabilities()[1]
    assert "with p = 0.3" in step
    assert step.right_choices() == [f"{flipped:g}"]
    replaced = Fraction(2 * flipped / 0.3).limit_denominator(9)
    assert f"random one, which is {replaced.numerator}p/{replaced.denominator}" in LESSON


def test_the_checks_turn_a_rotation_into_an_x_or_nothing():
    half = np.radians(20) / 2
    terms = dict(SparsePauliOp.from_operator(TURN).to_list())
    assert terms == pytest.approx({"I": np.cos(half), "X": -1j * np.sin(half)})
    assert r"R = \cos\tfrac{\theta}{2}\; I - i \sin\tfrac{\theta}{2}\; X" in LESSON
    quiet, fired = (syndrome(error, CHECKS) for error in ("III", "XII"))
    assert f"has the syndrome {quiet}, and the second has {fired}" in LESSON
    for name, readouts in (("seen", fired), ("unseen", quiet)):
        step, state = LESSON[f"noise-rotation-{name}"], measured(readouts)[1]
        left = {"A whole X on wire 0": Pauli("X"), "None at all": Pauli("I"), "A turn of 20°": TURN}
        assert f"the checks read {readouts}" in step
        assert step.right_choices() == [
            words for words, error in left.items() if state.equiv(STORED.evolve(error, [0]))
        ]
    assert measured(fired)[0] == pytest.approx(np.sin(half) ** 2)
    assert r"p = \sin^2\tfrac{\theta}{2}" in LESSON
    assert f"which is {measured(fired)[0]:.0%} for a turn of 20°" in LESSON


def test_two_flips_outvote_the_third():
    step = LESSON["noise-outvoted"]
    assert f"The syndrome is {decoded(step.army)[0]}, so" in step
    assert f"and leaves {predicted(step)[:3]}, the logical X" in step


def test_how_often_a_majority_of_three_fails():
    step = LESSON["noise-majority"]
    assert step.right_choices() == [f"{failure(0.1):g}"]
    others = ("XXX".__eq__, "XIX".__eq__, "III".__ne__)
    assert {f"{chance_of(happens, 0.1):g}" for happens in others} < set(step.choices)
    for p in RATES:
        assert failure(p) == pytest.approx(3 * p**2 - 2 * p**3)
        assert f"| {p} | {failure(p):g} |" in LESSON
    assert "p_L = 3p^2(1-p) + p^3 = 3p^2 - 2p^3" in LESSON
    assert "fails with chance 3p^2 - 2p^3" in LESSON
    assert failure(0.005) / failure(0.01) == pytest.approx(1 / 4, rel=0.01)
    assert "to about a quarter" in LESSON


def test_where_three_qubits_beat_one():
    grid = [Fraction(n, 12) for n in range(1, 12)]
    (even,) = (p for p in grid if failure(p) == p)
    assert [p for p in grid if failure(p) < p] == [p for p in grid if p < even]
    assert LESSON["noise-break-even"].right_choices() == [f"Up to {even}"]
    assert f"when p is below {even}" in LESSON


def test_dephasing_defeats_the_bit_flip_code():
    step = LESSON["noise-wrong-kind"]
    assert f"The syndrome is {decoded(step.army)[0]}, so" in step
    assert f"and {predicted(step)[:3]} stays" in step
    harmed = chance_of(lambda error: is_logical(error, CHECKS, ["XXX"]), 0.1, "Z")
    assert f"With p = 0.1, an odd number of Zs strike with chance {harmed:g}" in LESSON


def test_the_check_of_the_phase_flip_code():
    step, moves = LESSON["noise-phase-check"], ["CX b2 b0", "CX c2 c1"]
    assert builds(step, *moves)
    assert not builds(step, "CX b0 b2", "CX c1 c2")
    assert outcomes([*step.board.gates, *moves, "MZ e2"], start="H 0 1") == {"0"}


def test_what_the_code_prints():
    assert LESSON["noise-qiskit-rotation"].printed() == [
        f"{readouts}: chance {measured(readouts)[0]:.3f}, fidelity 1.000"
        for readouts in ("00", "10")
    ]
    for p, line in zip(RATES, LESSON["noise-stim-majority"].printed(), strict=True):
        shown, sampled, formula = map(float, re.findall(r"\d\.\d+", line))
        assert (shown, formula) == (p, round(failure(p), 4))
        assert sampled == pytest.approx(failure(p), abs=5 * (failure(p) / 200_000) ** 0.5)
