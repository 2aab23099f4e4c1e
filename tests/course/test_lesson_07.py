"""Lesson 7's physics, from Stim."""

from itertools import combinations

import pytest
import stim

from tests.course.reading import printed
from tests.course.running import bits, board_file, outcomes, run, single_faults

ROUNDS = board_file("circuits/07-three-rounds.toml")
MEMORY = {
    "gates": [*ROUNDS["gates"], "MZ i0", "MZ i2", "MZ i4"],
    "detectors": [*ROUNDS["detectors"], "i0 i1 i2", "i2 i3 i4"],
}
UPPER, LOWER = ["c1", "f1", "i1"], ["c3", "f3", "i3"]


def fired(board, fault):
    readouts, _ = run(board["gates"], fault)
    parities = (sum(readouts[cell] for cell in cells.split()) for cells in board["detectors"])
    return [index for index, parity in enumerate(parities) if parity % 2]


def test_a_wrong_readout_makes_the_decoder_cause_an_error():
    board = board_file("circuits/06-repetition.toml")
    readouts, simulator = run(board["gates"], "flip@e3", conditions=board["conditions"])
    assert bits(readouts) == "10"
    assert [simulator.peek_z(wire) for wire in range(5)] == [-1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("fault", "upper", "lower", "detectors"),
    [
        ("", "000", "000", []),
        ("X@c0", "011", "000", [2]),
        ("X@c2", "011", "011", [2, 3]),
        ("X@c4", "000", "011", [3]),
        ("flip@f1", "010", "000", [2, 4]),
        ("X@e1", "010", "000", [2, 4]),
        ("flip@f3", "000", "010", [3, 5]),
        ("X@d2", "011", "001", [2, 5]),
        ("X@f0", "001", "000", [4]),
        ("flip@i1", "001", "000", [4]),
    ],
)
def test_what_each_fault_sets_off(fault, upper, lower, detectors):
    readouts, _ = run(ROUNDS["gates"], fault)
    assert (bits(readouts, UPPER), bits(readouts, LOWER)) == (upper, lower)
    assert fired(ROUNDS, fault) == detectors


def test_the_challenge_is_met_by_the_hinted_fault():
    challenge = board_file("exercises/07-diagonal.toml")
    assert (challenge["gates"], challenge["detectors"]) == (ROUNDS["gates"], ROUNDS["detectors"])
    assert fired(challenge, "X@d2") == challenge["goal"]["fires"]


def test_measuring_the_data_settles_the_last_round():
    assert fired(MEMORY, "") == []
    assert fired(MEMORY, "flip@i1") == [4, 6]
    assert fired(MEMORY, "X@f0") == [4]


def test_it_takes_three_faults_to_flip_the_observable_unnoticed():
    def effect(fault):
        return frozenset(fired(MEMORY, fault)), run(MEMORY["gates"], fault)[0]["i0"]

    effects = {effect(fault) for fault in ["", *single_faults(MEMORY["gates"])]}
    # Effects add, so one or two faults would give the same detectors with both values of L0.
    assert all(first[0] != second[0] for first, second in combinations(effects, 2))
    assert effect("X@c0*X@c2*X@c4") == (frozenset(), 1)


def test_z_faults_fire_nothing():
    for fault in single_faults(MEMORY["gates"]):
        if "Z" in fault and "X" not in fault and "Y" not in fault:
            assert fired(MEMORY, fault) == []


def test_random_first_readouts_are_repeated_by_later_rounds():
    assert outcomes(ROUNDS["gates"], start="H 0 2 4") == {"000000", "010101", "101010", "111111"}


@pytest.mark.parametrize("check", ["IIIXXXX", "IXXIIXX", "XIXIXIX"])
def test_a_steane_x_check_is_random_only_in_round_one(check):
    simulator, check = stim.TableauSimulator(seed=0), stim.PauliString(check)
    assert simulator.peek_observable_expectation(check) == 0
    first = simulator.measure_observable(check)
    assert simulator.peek_observable_expectation(check) == (-1) ** first


def test_the_live_code():
    assert printed("07-detectors").splitlines() == [
        "data error",
        "  readouts  0 1 1",
        "  detectors 0 1 0",
        "wrong readout",
        "  readouts  0 1 0",
        "  detectors 0 1 1",
        "X@c2 fires D2 D3",
        "flip@f1 fires D2 D4",
    ]
