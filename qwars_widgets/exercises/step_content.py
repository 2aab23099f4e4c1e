"""What a step of a lesson asks, as plain data. Saved answers are filed under its hash."""

from dataclasses import replace
from typing import Any

from ..engine.circuit import Circuit
from ..formats.toml.board_files import Study, circuit_keys
from ..game.hand import Hand
from .exercise import Exercise
from .files import goal_tables


def exercise_content(exercise: Exercise) -> object:
    keys = {**_outline(exercise.terrain), **goal_tables(exercise.goal), "hand": exercise.hand}
    return _stated(keys)


def study_content(study: Study) -> object:
    keys = {
        **_outline(study.circuit),
        "errors": [str(error) for error in study.errors],
        "stabilizers": study.stabilizers,
        "logicals": study.logicals,
    }
    return _stated(keys)


def _outline(circuit: Circuit) -> dict[str, Any]:
    """Answers name cells, so they hold whatever the coordinates, layers and probabilities."""
    return circuit_keys(replace(circuit, notes=circuit.notes.outline()))


def _stated(value: Any) -> object:
    """Without empty keys or the format's number, so that a new kind of key changes no hash."""
    if isinstance(value, Hand):
        return value.as_table()
    if isinstance(value, dict):
        stated = {key: _stated(entry) for key, entry in value.items() if key != "format"}
        return {key: entry for key, entry in stated.items() if entry}
    return value
