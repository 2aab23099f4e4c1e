"""Exercise files: a position file with a title and a goal."""

from pathlib import Path, PurePath
from typing import Any

from ..engine.circuit import Circuit
from ..engine.limits import MAX_DRAWN_COLUMNS, MAX_DRAWN_WIRES
from ..exercises.duel import Duel
from ..exercises.exercise import Exercise
from ..game.rules import OPEN_RULES, Rules, Side
from .document import Document, Mistakes, read_bytes
from .goal_files import READERS, goal_tables
from .positions import BOARD_KEYS, read_hand, read_rules, read_terrain, terrain_keys, write_toml

_WORD_KEYS = ("id", "title", "par", "prompt", "hints", "explanation")
_RULE_KEYS = ("first", "order", "reach", "m_on_edges")


def read_exercise(document: Document) -> Exercise:
    """The exercise, or an error that lists every mistake in the file."""
    mistakes, kind = Mistakes(), None
    parts: dict[str, Any] = {}
    with mistakes.noted():
        document.allow([*BOARD_KEYS, *_WORD_KEYS, "left", "right", "rules", "goal"])
    with mistakes.noted():
        parts["terrain"] = _read_drawable_terrain(document)
    with mistakes.noted():
        parts["rules"] = _read_rules(document)
    with mistakes.noted():
        kind = document.choice(READERS, "goal", "kind")
        with document.at("wires"):
            wires = Circuit(document.get(int, "wires"), 1).wires
        parts["goal"] = READERS[kind](document, wires)
    if kind and kind != "predict":
        with mistakes.noted():
            parts["hand"] = read_hand(document, Side.LEFT)
    for key in ("id", "title", "prompt", "explanation"):
        with mistakes.noted():
            parts[key] = document.get(str, key, default=None if key == "title" else "").strip()
            if not parts[key] and key == "title":
                raise document.error("The title is empty.", key)
    with mistakes.noted():
        parts["hints"] = tuple(document.texts("hints"))
    with mistakes.noted():
        parts["par"] = document.get(int, "par", default=0)
        if "par" in document.data and parts["par"] < 1:
            raise document.error(f"par is a number from 1 up, not {parts['par']}.", "par")
    mistakes.report()
    return Exercise(**{**parts, "id": parts["id"] or PurePath(document.name).stem})


def _read_drawable_terrain(document: Document) -> Circuit:
    terrain = read_terrain(document)
    for key, most in (("wires", MAX_DRAWN_WIRES), ("columns", MAX_DRAWN_COLUMNS)):
        if (size := getattr(terrain, key)) > most:
            raise document.error(f"A drawn board has at most {most} {key}, not {size:,}.", key)
    return terrain


def _read_rules(document: Document) -> Rules:
    rules = read_rules(document, OPEN_RULES, _RULE_KEYS)
    for key in ("first", "order"):
        if getattr(rules, key) != getattr(OPEN_RULES, key):
            cause = "In an exercise Left moves first, and the sides take single turns."
            raise document.error(cause, "rules", key)
    return rules


def load_exercise(path: Path) -> Exercise:
    return read_exercise(Document(str(path), read_bytes(path)))


def write_exercise(exercise: Exercise) -> str:
    """An exercise's file, with its rules written out."""
    keys = terrain_keys(exercise.terrain, game=isinstance(exercise.goal, Duel))
    words = {key: getattr(exercise, key) for key in _WORD_KEYS} | {"hints": list(exercise.hints)}
    tables = goal_tables(exercise.goal)
    if exercise.goal.kind != "predict":
        tables["left"]["hand"] = exercise.hand
        tables["rules"] = {key: getattr(exercise.rules, key) for key in ("reach", "m_on_edges")}
    return write_toml(
        {
            "format": keys.pop("format"),
            **{key: value for key, value in (words | keys).items() if value},
            **{name: tables[name] for name in ("left", "right", "goal", "rules") if name in tables},
        }
    )
