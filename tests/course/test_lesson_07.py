from itertools import combinations

import pytest
import stim

from tests.course.answers import predicted
from tests.course.circuit_faults import STEANE_X, breaks, syndrome
from tests.course.reading import NUMBERS, Lesson
from tests.course.running import bits, board_file, outcomes, run, single_faults

LESSON = Lesson("07-detectors")
ROUNDS = board_file("circuits/07-three-rounds.toml")
MEMORY = {
    "gates": [*ROUNDS["gates"], "MZ i0", "MZ i2", "MZ i4"],
    "detectors": [*ROUNDS["detectors"], "i0 i1 i2", "i2 i3 i4"],
}
UPPER, LOWER = ["c1", "f1", "i1"], ["c3", "f3", "i3"]


def fired(board, fault):
    readouts, _ = run(board["gates"], fault)
    parities = (sum(readouts[cell] for cell in cells.split()) for cells in board["detectors"])
    return [f"D{index}" for index, parity in enumerate(parities) if parity % 2]


def reads(fault, check):
    return ", ".join(bits(run(ROUNDS["gates"], fault)[0], check))


def test_a_wrong_readout_makes_the_decoder_cause_an_error():
    step = LESSON["detectors-lying-readout"]
    seen = bits(run(step.board.gates, step.army)[0])
    assert f"The decoder sees {seen}, just as it would for {predicted(step)[:3]}" in step
    found = (syndrome(error, ["ZZI", "IZZ"]) for error in ("XII", "IXI", "IIX"))
    assert (
        "wire 0 for the syndrome {}, on wire 1 for {}, and on wire 2 for {}".format(*found)
        in LESSON
    )


def test_every_later_round_reports_a_data_error():
    step = LESSON["detectors-one-check"]
    assert f"reports it again: {', '.join(predicted(step))}" in step


@pytest.mark.parametrize(("check", "first"), [("upper", 0), ("lower", 1)])
def test_the_table_of_detectors_is_the_boards(check, first):
    entries = (f"D{n}: {ROUNDS['detectors'][n].replace(' ', ', ')}" for n in range(first, 6, 2))
    assert f"| {check} | {' | '.join(entries)} |" in LESSON


def test_the_two_predictions():
    data, readout = LESSON["detectors-data-error"], LESSON["detectors-wrong-readout"]
    (both,) = {reads(data.army, check) for check in (UPPER, LOWER)}
    assert f"Both checks read {both}" in data
    assert f"The upper check reads {reads(readout.army, UPPER)}" in readout


@pytest.mark.parametrize("fault", ["X@c2", "X@c0", "flip@f1"])
def test_the_table_of_signatures(fault):
    marks = ["●" if f"D{n}" in fired(ROUNDS, fault) else "○" for n in range(6)]
    assert f"| {fault} | {' '.join(marks[::2])} | {' '.join(marks[1::2])} |" in LESSON


def test_a_fault_within_a_round_fires_a_diagonal():
    step = LESSON["detectors-diagonal"]
    assert "fires {} and {}, and no other".format(*fired(ROUNDS, "X@d2")) in step
    (column,) = (column for column in "cde" if breaks(step, f"X@{column}2"))
    assert f"An X on wire 2 just after column {column}" in step


def test_the_last_round_is_ambiguous():
    step = LESSON["detectors-last-round"]
    ((detector,),) = {tuple(fired(ROUNDS, fault)) for fault in ("X@f0", "flip@i1")}
    assert f"only {detector} has fired" in step
    assert step.right_choices() == ["It could be either"]


def test_measuring_the_data_settles_it():
    step = LESSON["detectors-memory"]
    wrong, data = fired(MEMORY, step.error), fired(MEMORY, "X@f0")
    assert sorted(step.board.gates) == sorted(MEMORY["gates"])
    assert step.open().texts(".qw-chip.qw-fired") == wrong
    assert "now fires {} and {}, and the data error fires {} alone".format(*wrong, *data) in LESSON


def test_how_many_faults_flip_the_observable_unnoticed():
    def effect(fault):
        flipped = ["L0"] if run(MEMORY["gates"], fault)[0]["i0"] else []
        return frozenset(fired(MEMORY, fault) + flipped)

    def total(effects):
        return {name for name in set().union(*effects) if sum(name in e for e in effects) % 2}

    effects = {effect(fault) for fault in single_faults(MEMORY["gates"])}
    least = next(n for n in range(1, 5) if {"L0"} in map(total, combinations(effects, n)))
    assert f"it takes {NUMBERS[least]} faults to flip L0 unnoticed" in LESSON


def test_random_first_readouts_are_repeated_by_later_rounds():
    seen = outcomes(ROUNDS["gates"], start="H 0 2 4")
    values = {
        "c1 alone": {r[0] for r in seen},
        "The parity of c1 and f1": {r[0] == r[2] for r in seen},
    }
    fixed = [choice for choice, found in values.items() if len(found) == 1]
    assert LESSON["detectors-first-round"].right_choices() == fixed


def test_which_steane_checks_are_random_in_round_one():
    expectation = stim.TableauSimulator().peek_observable_expectation
    (kind,) = (p for p in "XZ" if not expectation(stim.PauliString(STEANE_X[0].replace("X", p))))
    assert f"seven qubits as |0⟩, and its {kind} checks are random in round 1" in LESSON


def test_which_faults_fire_nothing():
    cells = [cell for move in MEMORY["gates"] for cell in move.split()[1:]]
    (quiet,) = (p for p in "XZ" if not any(fired(MEMORY, f"{p}@{cell}") for cell in cells))
    assert f"{quiet} faults fire nothing here" in LESSON


def test_what_the_code_prints():
    assert LESSON["detectors-qiskit"].printed() == [
        "data error",
        "  readouts  0 1 1",
        "  detectors 0 1 0",
        "wrong readout",
        "  readouts  0 1 0",
        "  detectors 0 1 1",
    ]
    lines = [f"{fault} fires {' '.join(fired(ROUNDS, fault))}" for fault in ("X@c2", "flip@f1")]
    assert LESSON["detectors-stim"].printed() == lines
