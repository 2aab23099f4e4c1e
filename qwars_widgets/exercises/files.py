"""Exercise files: a position file with a title and a goal."""

from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ..engine.circuit import NO_NOTES, Circuit
from ..engine.errors import quoted
from ..engine.limits import MAX_DRAWN_COLUMNS, MAX_DRAWN_WIRES
from ..formats.files import Mistakes, read_bytes
from ..formats.toml.board_files import CIRCUIT_KEYS, circuit_keys, read_circuit
from ..formats.toml.document import Document
from ..formats.toml.positions import read_hand, read_rules, write_toml
from ..game.hand import Hand
from ..game.rules import OPEN_RULES, Rules, Side
from .duel import Duel
from .exercise import Exercise
from .goal_files import READERS, goal_tables

_WORD_KEYS = ("id", "title", "par", "prompt", "hints", "explanation")
_PLAIN_KINDS = ("pattern", "win", "mate")
_GRADING = {"points": 1, "reveal": True}
_MOST_POINTS = 1_000
_RULE_KEYS = ("first", "order", "reach", "m_on_edges")


def read_exercise(document: Document) -> Exercise:
    """The exercise, or an error that lists every mistake in the file."""
    mistakes, kind = Mistakes(), ""
    parts: dict[str, Any] = {}
    with mistakes.noted():
        document.allow([*CIRCUIT_KEYS, *_WORD_KEYS, *_GRADING, "left", "right", "rules", "goal"])
    with mistakes.noted():
        kind = document.choice(READERS, "goal", "kind")
    with mistakes.noted():
        parts["terrain"] = _read_board(document, plain=kind in _PLAIN_KINDS)
    with mistakes.noted():
        parts["rules"] = _read_rules(document)
    with mistakes.noted():
        if kind and (board := parts.get("terrain") or _bare_board(document, kind)):
            parts["goal"] = READERS[kind](document, board)
    if kind in (*_PLAIN_KINDS, "survive"):
        with mistakes.noted():
            parts["hand"] = read_hand(document, Side.LEFT, Hand() if kind == "survive" else None)
            if kind == "survive" and any(gate.splits for gate in parts["hand"].playable):
                raise document.error("A T would turn faults into sums.", "left", "hand")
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
    with mistakes.noted():
        parts["points"] = points = document.data.get("points", 1)
        if type(points) not in (int, float) or not 0 <= points <= _MOST_POINTS:
            cause = f"points is a number from 0 to {_MOST_POINTS:,}, not {quoted(points)}."
            raise document.error(cause, "points")
    with mistakes.noted():
        parts["reveal"] = document.get(bool, "reveal", default=True)
    mistakes.report()
    return Exercise(**{**parts, "id": parts["id"] or PurePath(document.name).stem})


def _read_board(document: Document, *, plain: bool) -> Circuit:
    """A plain board has only the gates of the table: no products and no conditions."""
    board = read_circuit(document)
    source = "circuit" if "circuit" in document.data else ""
    sizes = (
        ("wires", board.wires - len(board.notes.hidden), MAX_DRAWN_WIRES),
        ("columns", board.columns, MAX_DRAWN_COLUMNS),
    )
    for key, size, most in sizes:
        if size > most:
            cause = f"A drawn board has at most {most} {key}, not {size:,}."
            raise document.error(cause, source or key)
    if plain and (board.conditions or any(placed.gate.product for placed in board.gates)):
        cause = "This kind of goal takes no MPP and no conditioned gate."
        raise document.error(cause, source or ("conditions" if board.conditions else "gates"))
    # Where the student adds gates, every wire has to be on show.
    return replace(board, notes=NO_NOTES) if plain else board


def _bare_board(document: Document, kind: str) -> Circuit | None:
    """Enough to check the armies against, while the board itself has a mistake."""
    if kind not in _PLAIN_KINDS or "circuit" in document.data:
        return None
    with document.at("wires"):
        return Circuit(document.get(int, "wires"), 1)


def _read_rules(document: Document) -> Rules:
    rules = read_rules(document, OPEN_RULES, _RULE_KEYS)
    for key in ("first", "order"):
        if getattr(rules, key) != getattr(OPEN_RULES, key):
            cause = "In an exercise Left moves first, and the sides take single turns."
            raise document.error(cause, "rules", key)
    return rules


def load_exercise(path: Path) -> Exercise:
    return read_exercise(Document(str(path), read_bytes(path), path.parent))


def write_exercise(exercise: Exercise) -> str:
    """An exercise's file, with its rules written out."""
    keys = circuit_keys(exercise.terrain, game=isinstance(exercise.goal, Duel))
    words = {key: getattr(exercise, key) for key in _WORD_KEYS} | {"hints": list(exercise.hints)}
    tables = goal_tables(exercise.goal)
    if not exercise.goal.guessed:
        tables.setdefault("left", {})["hand"] = exercise.hand
        tables["rules"] = {key: getattr(exercise.rules, key) for key in ("reach", "m_on_edges")}
    return write_toml(
        {
            "format": keys.pop("format"),
            **{key: value for key, value in (words | keys).items() if value},
            **{k: getattr(exercise, k) for k, v in _GRADING.items() if getattr(exercise, k) != v},
            **{name: tables[name] for name in ("left", "right", "goal", "rules") if name in tables},
        }
    )
