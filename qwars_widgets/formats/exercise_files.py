"""Exercise files: a position file with a title and a goal."""

from dataclasses import replace
from pathlib import Path, PurePath

from ..engine.errors import quoted
from ..engine.pauli import PauliSum, has_sign, read_pauli
from ..exercises.pattern import Exercise, Pattern
from ..game.rules import OPEN_RULES, Side
from .document import Document, read_bytes
from .positions import BOARD_KEYS, SIDE_KEYS, read_hand, read_rules, read_terrain

_WORD_KEYS = ("id", "title", "prompt", "hints", "explanation")


def read_exercise(document: Document) -> Exercise:
    document.allow([*BOARD_KEYS, *_WORD_KEYS, "left", "rules", "goal"])
    document.allow(SIDE_KEYS, "left")
    document.allow(["kind", "target"], "goal")
    kind = document.get(str, "goal", "kind")
    if kind.strip().lower() != "pattern":
        raise document.error(f'kind should be "pattern", not {quoted(kind)}.', "goal", "kind")
    terrain = read_terrain(document)
    with document.at("left", "army"):
        army = PauliSum((read_pauli(document.get(str, "left", "army"), terrain.wires),))
    with document.at("goal", "target"):
        goal = read_pattern(document.get(str, "goal", "target"), terrain.wires)
    if not (title := document.get(str, "title").strip()):
        raise document.error("The title is empty.", "title")
    return Exercise(
        id=document.get(str, "id", default="").strip() or PurePath(document.name).stem,
        title=title,
        terrain=terrain,
        army=army,
        hand=read_hand(document, Side.LEFT),
        goal=goal,
        rules=read_rules(document, OPEN_RULES, ["first", "order", "reach", "m_on_edges"]),
        prompt=document.get(str, "prompt", default="").strip(),
        hints=tuple(document.texts("hints")),
        explanation=document.get(str, "explanation", default="").strip(),
    )


def read_pattern(target: str, wires: int) -> Pattern:
    """The goal of arriving as a typed Pauli string."""
    return Pattern(replace(PauliSum((read_pauli(target, wires),)), signed=has_sign(target)))


def load_exercise(path: Path) -> Exercise:
    return read_exercise(Document(str(path), read_bytes(path)))
