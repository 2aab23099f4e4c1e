import pytest
from qiskit.quantum_info import Pauli, Statevector

from tests.course.answers import builds, ket, march, predicted
from tests.course.reading import Lesson
from tests.course.running import outcomes
from tests.oracles import qiskit_circuit, stim_frame

LESSON = Lesson("05-measurement")


def test_which_errors_flip_a_readout():
    flipping = [p for p in "XYZ" if outcomes(["MZ b0"], f"{p}@a0") == {"1"}]
    assert LESSON["measurement-which-flip"].right_choices() == [" and ".join(flipping)]
    assert "For MZ and MR, that is an {} or a {}".format(*flipping) in LESSON


@pytest.mark.parametrize("name", ["MZ", "MR"])
def test_a_second_readout_shows_whether_the_x_is_still_there(name):
    step = LESSON[f"measurement-{name.lower()}-mz"]
    flipped = {"11": "both", "10": "only the first"}[predicted(step)]
    assert f"flipped? {step.hints[0]} {flipped.capitalize()}." in step
    assert f"an X before {name}, MZ flips {flipped}" in LESSON


@pytest.mark.parametrize(
    ("name", "gone"), [("MZ", "absorbed"), ("MR", "destroyed"), ("R", "destroyed")]
)
def test_the_table_of_measurements(name, gone):
    def fate(soldier):
        left, flips = stim_frame(soldier, [f"{name} a0"])
        end = "survives" if left == soldier else f"is {gone}"
        return f"flips the readout, {end}" if flips else end

    assert f"| {name} | {fate('X')} | {fate('Z')} |" in LESSON


def test_what_is_left_of_two_ys():
    step = LESSON["measurement-what-is-left"]
    assert f"What is left of the army {step.army}?" in step
    after_mz, after_mr = predicted(step)
    assert f"MZ lets the {after_mz} through" in step
    assert f"MR leaves {after_mr.replace('I', 'nothing')}" in step


def test_a_reset_erases_errors_and_data_alike():
    step = LESSON["measurement-reset-everything"]
    (bit,) = outcomes(["R a0", "MZ b0"], start="H 0")
    assert f"Every state comes out of MR as |{bit}⟩" in step
    assert step.right_choices() == ["It would erase the data too"]


def test_mz_between_two_hs_measures_x():
    step = LESSON["measurement-measure-x"]
    assert builds(step, "H a0", "H c0")
    assert not builds(step, "S a0", "S c0")
    assert f"measures HZH = {march('Z', ['H a0'])}" in step
    (seen,) = (p for p in "XZ" if stim_frame(p, ["H a0", "MZ b0"])[1])
    assert f"it is the {seen} that flips the readout" in step


def test_flipping_a_fair_coin_cannot_be_seen():
    step = LESSON["measurement-fair-coin"]
    seen = sorted(outcomes(["H a0", "MZ b0"], "X@a0"))
    assert step.right_choices() == ["About half {} and half {}".format(*seen)]
    assert f"X|+⟩ = {ket('+', 'X')}" in step


def test_which_faults_make_the_bell_pair_disagree():
    gates = LESSON["measurement-bell-pair"].board.gates
    faults = [f"{p}@{cell}" for p in "XZ" for cell in ("b0", "b1", "a0")]
    disagree = [fault for fault in faults if outcomes(gates, fault) == {"01", "10"}]
    assert f"{' or '.join(disagree)} flips one readout" in LESSON
    (parity,) = {readouts.count("1") % 2 for readouts in outcomes(gates)}
    assert rf"m_0 \oplus m_1 = {parity}" in LESSON
    flipped = {(0, 1): "both"}[stim_frame("XI", gates[1:])[1]]
    assert f"shows X@a0 flipping {flipped}, but that X strikes {ket('0', 'H')}" in LESSON


def test_a_z_changes_the_bell_pair_unseen():
    pair = Statevector(qiskit_circuit(2, LESSON["measurement-bell-pair"].board.gates[:2]))
    for words, state in ("Bell pair", pair), ("a different state,", pair.evolve(Pauli("IZ"))):
        assert rf"{words} (|00⟩ {'+' if state.data[3].real > 0 else '-'} |11⟩)/\sqrt" in LESSON


def test_what_the_code_prints():
    assert LESSON["measurement-qiskit"].printed() == [
        "X, MZ, MZ: 11",
        "X, MR, MZ: 10",
        "Bell pair, no error: 00 11",
        "Bell pair, X@b0: 01 10",
    ]
