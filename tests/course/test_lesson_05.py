"""Lesson 5's physics, from Qiskit and Stim."""

import pytest
import stim
from qiskit.quantum_info import Operator, Pauli, Statevector, random_statevector

from tests.course.reading import printed
from tests.course.running import outcomes, run
from tests.oracles import stim_frame

BELL = ["H a0", "CX b0 b1", "MZ c0", "MZ c1"]


@pytest.mark.parametrize("gate", ["MZ", "MR"])
@pytest.mark.parametrize("error", "XYZ")
def test_an_error_flips_a_readout_when_it_anticommutes_with_z(gate, error):
    flipped = bool(Pauli(error).anticommutes(Pauli("Z")))
    assert flipped == (error != "Z")
    assert outcomes([f"{gate} b0"], f"{error}@a0") == {"01"[flipped]}
    assert outcomes([f"{gate} b0"], f"{error}@a0", start="X 0") == {"10"[flipped]}


def test_x_survives_mz_and_flips_both_readouts():
    assert stim_frame("X", ["MZ a0", "MZ b0"]) == ("X", (0, 1))
    readouts, simulator = run(["MZ b0", "MZ c0"], "X@a0")
    assert (readouts, simulator.peek_z(0)) == ({"b0": 1, "c0": 1}, -1)


def test_mr_destroys_x_after_it_flips_the_first_readout():
    assert stim_frame("X", ["MR a0", "MZ b0"]) == ("I", (0,))
    assert outcomes(["MR b0", "MZ c0"], "X@a0") == {"10"}


def test_z_is_only_a_phase_on_a_measured_qubit():
    for bit in (0, 1):
        state = Statevector.from_label(str(bit))
        assert state.evolve(Pauli("Z")) == (-1) ** bit * state
    assert stim_frame("YY", ["MZ a0", "MR a1"]) == ("XI", (0, 1))


def test_a_reset_erases_errors_and_data_alike():
    assert stim_frame("XZY", ["R a0", "R a1", "R a2"]) == ("III", ())
    for seed in range(8):
        assert random_statevector(2, seed=seed).reset([0]).equiv(Statevector.from_label("0"))


def test_mz_between_two_hs_measures_x():
    h = Operator.from_label("H")
    assert h @ Operator.from_label("Z") @ h == Operator.from_label("X")
    gates = ["H a0", "MZ b0", "H c0"]
    assert stim_frame("Z", gates) == ("Z", (0,))
    assert stim_frame("X", gates) == ("I", ())


def test_flipping_a_fair_coin_cannot_be_seen():
    plus = Statevector.from_label("+")
    assert plus.evolve(Pauli("X")) == plus
    assert plus.probabilities() == pytest.approx([0.5, 0.5])
    assert stim_frame("X", ["MZ a0"])[1] == (0,)


@pytest.mark.parametrize("fault", ["", "X@a0", "Z@a0", "Z@b0", "Z@b1"])
def test_the_bell_pair_agrees(fault):
    assert outcomes(BELL, fault) == {"00", "11"}


@pytest.mark.parametrize("fault", ["X@b0", "X@b1"])
def test_one_flip_makes_the_bell_pair_disagree(fault):
    assert outcomes(BELL, fault) == {"01", "10"}


def test_an_x_before_the_cx_flips_both_readouts():
    assert stim_frame("XI", BELL[1:])[1] == (0, 1)


def test_an_early_x_does_nothing_but_a_z_changes_the_bell_pair_unseen():
    plus, zeros, ones = map(Statevector.from_label, ("+", "00", "11"))
    assert plus.evolve(Pauli("X")) == plus
    bell = (zeros + ones) / 2**0.5
    damaged = bell.evolve(Pauli("IZ"))
    assert damaged == (zeros - ones) / 2**0.5
    assert damaged.inner(bell) == pytest.approx(0)
    assert damaged.probabilities() == pytest.approx(bell.probabilities())


def test_a_check_can_be_swept_back_through_a_measurement_but_an_error_is_ambiguous():
    assert stim_frame("X", ["MZ a0"]) == stim_frame("Y", ["MZ a0"])
    circuit = stim.Circuit("R 0\nTICK\nM 0\nTICK\nM 0\nDETECTOR rec[-1]")
    (region,) = circuit.detecting_regions().values()
    assert region == {0: stim.PauliString("Z"), 1: stim.PauliString("Z")}


def test_the_live_code():
    assert printed("05-measurement").splitlines() == [
        "X, MZ, MZ: 11",
        "X, MR, MZ: 10",
        "Bell pair, no error: 00 11",
        "Bell pair, X@b0: 01 10",
    ]
