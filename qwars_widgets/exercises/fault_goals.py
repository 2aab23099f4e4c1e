"""The `[goal]` tables of the goals about faults: find the fault, and survive."""

import re
from typing import Any, cast, get_args

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, quoted
from ..engine.faults import readout_at
from ..engine.notation import Cell, column_name, read_cell
from ..engine.pauli import read_pauli, sparse
from ..formats.files import Mistakes
from ..formats.toml.board_files import read_code
from ..formats.toml.document import Document
from .find_fault import FindFault
from .hazard import HarmKind, Hazard
from .job import Job
from .survive import Survive

_HARM_KEYS = {"weight": ("weight", "css"), "logical": ("extra_errors",), "detectors": ("fires",)}
JOB_KEYS = ("measures", "prepares", "reorder", "through")


def hazard_keys(document: Document) -> tuple[str, ...]:
    harm = document.choice(get_args(HarmKind), "goal", "harm", default="weight")
    return "harm", "stabilizers", "logicals", *_HARM_KEYS[harm]


def _numbers(document: Document, key: str, below: int, noun: str) -> tuple[int, ...]:
    numbers = document.get(list, "goal", key, default=[])
    if any(type(number) is not int or not 0 <= number < below for number in numbers):
        known = f"from 0 to {below - 1}" if below else "and there are none"
        raise document.error(f"{key} is a list of {noun} numbers, {known}.", "goal", key)
    return tuple(sorted(set(numbers)))


def _ranged(document: Document, key: str, default: int, allowed: range) -> int:
    if (value := document.get(int, "goal", key, default=default)) not in allowed:
        cause = f"{key} runs from {allowed[0]} to {allowed[-1]}, not {value}."
        raise document.error(cause, "goal", key)
    return value


def read_hazard(document: Document, circuit: Circuit) -> Hazard:
    harm = cast(HarmKind, document.choice(get_args(HarmKind), "goal", "harm", default="weight"))
    mistakes = Mistakes()
    with mistakes.noted():
        code = read_code(document, circuit.wires, "goal")
        if harm == "weight" and not (code.stabilizers or code.logicals):
            raise document.error("Give the stabilizers, which say which wires are data.", "goal")
        if harm == "logical" and not (code.logicals or circuit.notes.observables):
            raise document.error("A logical flip needs logicals, or an observable.", "goal", "harm")
    with mistakes.noted():
        weight = _ranged(document, "weight", 2, range(1, max(2, circuit.wires) + 1))
    with mistakes.noted():
        css = document.get(bool, "goal", "css", default=False)
    with mistakes.noted():
        extra = _ranged(document, "extra_errors", 0, range(2))
    with mistakes.noted():
        fires = _numbers(document, "fires", len(circuit.notes.detectors), "detector")
        if harm == "detectors" and not fires:
            raise document.error("Say which detectors, as in fires = [0, 2].", "goal", "harm")
    for placed in [placed for placed in circuit.gates if placed.gate.splits][:1]:
        mistakes.add(document.error(f"{placed} would turn faults into sums.", "gates"))
    mistakes.report()
    return Hazard(code, harm, weight, css, extra, fires)


def read_survive(document: Document, circuit: Circuit) -> Survive:
    def measured(text: str) -> tuple[Cell, str]:
        cell, colon, operator = text.partition(":")
        if not colon:
            raise QwarsError(
                f"Write a readout and what it measures, as in “f4: Z0*Z1”, not {quoted(text)}."
            )
        return readout_at(read_cell(cell), circuit), read_pauli(operator, circuit.wires).pauli

    def column(text: str) -> int:
        if not re.fullmatch("[A-Za-z]{1,3}", text.strip()):
            raise QwarsError(f"Name a column by its letter, not {quoted(text)}.")
        circuit.check_cell(cell := read_cell(text.strip() + "0"))
        for placed in circuit.by_column.get(cell.column, ()):
            if not placed.gate.unitary or placed.cells[0] in circuit.conditions:
                raise QwarsError(f"Column {text.strip()} can't move, since it holds {placed}.")
        return cell.column

    mistakes = Mistakes()
    with mistakes.noted():
        hazard = read_hazard(document, circuit)
        if not hazard.code.stabilizers:
            raise document.error("The circuit's job needs the code's stabilizers.", "goal")
    with mistakes.noted():
        measures = tuple(document.each(measured, "goal", "measures"))
    with mistakes.noted():
        prepares = document.get(bool, "goal", "prepares", default=False)
    with mistakes.noted():
        reorder = tuple(sorted(set(document.each(column, "goal", "reorder"))))
    with mistakes.noted():
        through = _numbers(document, "through", circuit.wires, "wire")
    if any(condition.values is not None for condition in circuit.conditions.values()):
        mistakes.add(document.error("Here each condition has to be a parity.", "conditions"))
    mistakes.report()
    if prepares and measures:
        raise document.error("A circuit prepares or measures, not both.", "goal", "prepares")
    return Survive(hazard, Job(hazard.code, measures, prepares), reorder, through)


def fault_goal_keys(goal: FindFault | Survive) -> dict[str, Any]:
    hazard = goal.hazard
    keys: dict[str, Any] = {
        "stabilizers": list(map(sparse, hazard.code.stabilizers)),
        "logicals": list(map(sparse, hazard.code.logicals)),
        "harm": hazard.harm,
        **{key: getattr(hazard, key) for key in _HARM_KEYS[hazard.harm]},
    }
    if isinstance(goal, Survive):
        keys["measures"] = [f"{cell}: {sparse(operator)}" for cell, operator in goal.job.measures]
        keys["prepares"], keys["through"] = goal.job.prepares, goal.through
        keys["reorder"] = list(map(column_name, goal.reorder))
    return {key: list(v) if isinstance(v, tuple) else v for key, v in keys.items() if v}
