"""What Stim says of the faults on a lesson's or a puzzle's circuit."""

from typing import NamedTuple

import stim

from qwars_widgets.engine.faults import read_fault
from qwars_widgets.exercises.exercise import Attempt
from qwars_widgets.exercises.files import load_exercise
from tests.course.reading import FOLDER
from tests.exercises.naive_faults import does_harm, single_faults, survives
from tests.fault_oracles import flip_frame

STEANE_X = ("IIIXXXX", "IXXIIXX", "XIXIXIX")
STEANE = STEANE_X + tuple(check.replace("X", "Z") for check in STEANE_X)


class Outcome(NamedTuple):
    detectors: tuple
    observables: tuple
    flips: tuple
    pauli: str


def outcome(circuit, fault):
    return Outcome(*flip_frame(circuit, read_fault(fault, circuit)))


def lesson_exercise(name):
    return load_exercise(FOLDER / "exercises" / f"{name}.toml")


def breaking(exercise):
    """The single faults that do the exercise's harm to its circuit as it is given."""
    circuit, hazard = exercise.terrain, exercise.goal.hazard
    return {fault for fault in single_faults(circuit) if does_harm(circuit, hazard, fault)}


def after(exercise, *moves):
    attempt = Attempt.at(exercise)
    for move in moves:
        attempt = exercise.goal.play(attempt, move)
    return attempt.circuit


def mends(exercise, *moves):
    return survives(after(exercise, *moves), exercise.goal)


def syndrome(error, checks):
    return "".join("10"[stim.PauliString(error).commutes(stim.PauliString(c))] for c in checks)


def is_logical(error, stabilizers, logicals):
    return "1" not in syndrome(error, stabilizers) and "1" in syndrome(error, logicals)


def part(letter, error):
    """The X part or the Z part."""
    return "".join(letter if found in (letter, "Y") else "I" for found in error)
