"""What Stim says of the faults on a lesson's or a puzzle's circuit."""

from typing import NamedTuple

import stim

from qwars_widgets.engine.faults import read_fault
from qwars_widgets.exercises.exercise import Attempt
from tests.exercises.naive_faults import does_harm, single_faults, survives
from tests.fault_oracles import flip_frame, real_run

STEANE_X = ("IIIXXXX", "IXXIIXX", "XIXIXIX")
STEANE = STEANE_X + tuple(check.replace("X", "Z") for check in STEANE_X)


class Outcome(NamedTuple):
    detectors: tuple
    observables: tuple
    flips: tuple
    pauli: str


def outcome(circuit, fault):
    return Outcome(*flip_frame(circuit, read_fault(fault, circuit), real_run(circuit, 0)))


def harms(exercise, fault):
    """Whether that is a single fault, and does the exercise's harm to its circuit."""
    circuit, hazard = exercise.terrain, exercise.goal.hazard
    return fault in single_faults(circuit) and does_harm(circuit, hazard, fault)


def after(exercise, *moves):
    attempt = Attempt.at(exercise)
    for move in moves:
        attempt = exercise.goal.play(attempt, move)
    return attempt.circuit


def mends(exercise, *moves):
    return survives(after(exercise, *moves), exercise.goal)


def repairs(step, *moves):
    """Whether those moves mend a Challenge's circuit. The step has to agree with Stim."""
    mended = mends(step.exercise, *moves)
    assert step.accepts(*moves) == mended
    return mended


def breaks(step, fault):
    """Whether that fault does a Challenge's harm. The step has to agree with Stim."""
    broken = harms(step.exercise, fault)
    assert step.accepts(fault) == broken
    return broken


def syndrome(error, checks):
    commutes = stim.PauliString(error).commutes
    return "".join("10"[commutes(stim.PauliString(check.replace(" ", "*")))] for check in checks)


def is_logical(error, stabilizers, logicals):
    return "1" not in syndrome(error, stabilizers) and "1" in syndrome(error, logicals)


def part(letter, error):
    """The X part or the Z part."""
    return "".join(letter if found in (letter, "Y") else "I" for found in error)


def sparse(error):
    """Such as X1 X5."""
    return " ".join(f"{letter}{wire}" for wire, letter in enumerate(error) if letter != "I")
