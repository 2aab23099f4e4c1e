"""Lesson 9's claims, against Stim."""

from itertools import combinations, product

import pytest
import stim

from qwars_widgets.engine.codes import Code
from qwars_widgets.exercises.goals.faults.job import Job
from tests.course.circuit_faults import (
    STEANE,
    STEANE_X,
    after,
    breaking,
    is_logical,
    lesson_exercise,
    mends,
    outcome,
    part,
    syndrome,
)
from tests.course.reading import printed, steps
from tests.exercises.naive_faults import does_its_job, least_weight, single_faults
from tests.fault_oracles import stim_line

NAME = "09-flags"
LINES = ["012", "034", "056", "135", "146", "236", "245"]
PAIRS = ["X0*X2", "X1*X5", "X3*X4"]


@pytest.fixture(scope="module")
def flagged():
    return steps(NAME)[0]._circuit


@pytest.fixture(scope="module")
def encoder():
    return steps(NAME)[4]._circuit


def zs(wires):
    return "*".join(f"Z{wire}" for wire in wires)


def test_any_two_zs_lie_in_one_of_the_seven_logical_triples():
    triples = ["".join(wires) for wires in combinations("0123456", 3)]
    assert [t for t in triples if is_logical(zs(t), STEANE, ["X" * 7])] == LINES
    assert len({pair for line in LINES for pair in combinations(line, 2)}) == 21


def test_the_flag_is_down_on_a_perfect_run(flagged):
    circuit = stim.Circuit("R 4 5\n" + "\nTICK\n".join(map(stim_line, flagged.gates)))
    for flow in ["1 -> rec[-1]", "ZZZZII -> rec[-2]", "XXIIII -> XXIIII", "ZIIIII -> ZIIIII"]:
        assert circuit.has_flow(stim.Flow(flow))


def test_the_two_predictions(flagged):
    assert outcome(flagged, "Z@c4")[2:] == ((1,), "IIZZIX")
    assert outcome(flagged, "Z@a4")[2:] == ((), "IZZZII")


def test_the_flag_catches_every_hook_and_leaves_four_suspects(flagged):
    outcomes = [outcome(flagged, fault) for fault in single_faults(flagged)]
    assert all(least_weight(o.pauli[:4], ("ZZZZ",)) <= 1 for o in outcomes if 1 not in o.flips)
    suspects = {part("Z", o.pauli[:4]) for o in outcomes if 1 in o.flips}
    assert suspects == {"IZZZ", "IIZZ", "IIIZ", "IIII"}
    for check in STEANE_X:
        placed = [check.replace("X", "{}").format(*suspect) for suspect in suspects]
        assert len({syndrome(error, STEANE) for error in placed}) == 4


def test_the_flag_of_an_x_check_has_to_enclose_both_middle_gates():
    exercise = lesson_exercise("09-flag-an-x-check")
    assert mends(exercise, "CX c4 c5", "CX g4 g5")
    assert not mends(exercise, "CX c4 c5", "CX e4 e5")
    assert not mends(exercise, "CX e4 e5", "CX g4 g5")
    assert not mends(exercise, "CX c5 c4", "CX g5 g4")


def test_the_encoder_has_three_dangerous_pairs(encoder):
    assert does_its_job(encoder, Job(Code(7, (*STEANE, "ZZZIIII")), prepares=True))
    assert outcome(encoder, "X@f1").pauli == "IXIIIXI"
    assert syndrome("X1*X5", STEANE) == syndrome("X3", STEANE)
    errors = {part("X", outcome(encoder, fault).pauli) for fault in single_faults(encoder)}
    heavy = {syndrome(e, STEANE) for e in errors if least_weight(e, STEANE_X) > 1}
    assert heavy == {syndrome(pair, STEANE) for pair in PAIRS}


def test_no_z_error_is_heavier_than_one_on_the_logical_zero():
    fixed = (*STEANE[3:], "ZZZIIII")
    assert max(least_weight("".join(e), fixed) for e in product("IZ", repeat=7)) == 1


def test_one_logical_z_catches_every_dangerous_fault(encoder):
    exercise = lesson_exercise("09-verify-zero")
    assert set(encoder.gates) < set(exercise.terrain.gates)
    assert [line for line in LINES if syndrome(zs(line), PAIRS) == "111"] == ["245"]
    assert mends(exercise, "CX l4 l7", "CX m5 m7")
    assert not mends(exercise, "CX l0 l7", "CX m1 m7")
    verified = after(exercise, "CX l4 l7", "CX m5 m7")
    for fault in single_faults(verified):
        if fault[-2] in "klmn":
            assert part("X", outcome(verified, fault).pauli[:7]).count("X") <= 1


def test_the_late_flag_is_broken_and_mended():
    broken, repair = lesson_exercise("09-break-it"), lesson_exercise("09-mend-it")
    assert broken.terrain == repair.terrain
    assert does_its_job(repair.terrain, repair.goal.job)
    assert "Z@b7" in breaking(broken)
    assert "Z@c7" not in breaking(broken)
    assert outcome(broken.terrain, "Z@b7").pauli == "IIIIZIZII"
    assert syndrome("Z4*Z6", STEANE) == syndrome("Z1", STEANE)
    assert mends(repair, "exchange b c")


def test_what_the_live_code_prints():
    assert printed(NAME).splitlines() == [
        "ZZZZ down",
        "IZZZ down",
        "IZZZ raised",
        "IIZZ raised",
        "IIIZ raised",
        "IIIZ down",
        "IIII down",
        "6 dangerous faults, of which 0 pass",
    ]
