"""Position files: a game's set-up and its moves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import Field, fields, replace
from functools import lru_cache
from typing import Any, get_args

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, listed, quoted
from ..engine.notation import read_cell, read_placement
from ..engine.pauli import read_pauli
from ..game.hand import Hand
from ..game.moves import PASS
from ..game.rules import RuleError, Rules, Side
from ..game.setup import STANDARD_HAND, Setup, check_size
from ..game.state import Game
from .document import FORMAT, Document

BOARD_KEYS = ("format", "wires", "columns", "gates", "blocked")
SIDE_KEYS = ("army", "hand")


def read_game(document: Document) -> Game:
    """The game that a position file holds, with its moves played."""
    if "goal" in document.data:
        raise document.error("This file is an exercise, not a game.", "goal")
    document.allow([*BOARD_KEYS, "moves", "left", "right", "rules"])
    for key in ("wires", "columns"):
        with document.at(key):
            check_size(key, document.get(int, key))
    terrain = read_terrain(document)
    for side in Side:
        document.allow(SIDE_KEYS, side.key)
    rules = read_rules(document, Rules(), [field.name for field in fields(Rules)])
    left, right = (_read_army(document, side, terrain.wires, rules) for side in Side)
    unstated = Hand() if rules.draft else STANDARD_HAND
    hands = read_hand(document, Side.LEFT, unstated), read_hand(document, Side.RIGHT, unstated)
    with _at_rule(document):
        game = Game.start(Setup(terrain, (left, right), hands, rules))
    for index, text in enumerate(document.texts("moves")):
        with document.at("moves", item=index):
            game = replay(game, text, index)
    return game


def replay(game: Game, text: str, index: int) -> Game:
    """Play one move of a record. A forced pass may be left out of it."""
    try:
        move = game.read(text)
        return (game if move == PASS else game.after_forced_passes()).play(move)
    except QwarsError as refusal:
        raise QwarsError(f"Move {index + 1}, {quoted(text)}: {refusal}") from None


def read_terrain(document: Document) -> Circuit:
    """The board with its `gates` and `blocked` cells."""
    with document.at("wires"):
        circuit = Circuit(document.get(int, "wires"), 1)
    with document.at("columns"):
        circuit = replace(circuit, columns=document.get(int, "columns"))
    with document.at("blocked"):
        circuit = circuit.block(read_cell(text) for text in document.texts("blocked"))
    gates = []
    for index, text in enumerate(document.texts("gates")):
        with document.at("gates", item=index):
            gates.append(read_placement(text))
            for cell in gates[-1].cells:
                circuit.check_free(cell)
    with document.at("gates"):
        return circuit.place(*gates)


def read_hand(document: Document, side: Side, default: Hand | None = None) -> Hand:
    with document.at(side.key, "hand"):
        fallback = default.as_table() if default else None
        return Hand.of(document.get(dict, side.key, "hand", default=fallback))


def read_rules(document: Document, defaults: Rules, keys: Sequence[str]) -> Rules:
    """The `[rules]` table, which may have those keys."""
    document.allow(keys, "rules")
    values = {
        field.name: _read_rule(document, field, getattr(defaults, field.name))
        for field in fields(Rules)
    }
    with _at_rule(document):
        return Rules(**values)


def _read_rule(document: Document, field: Field[Any], default: Any) -> Any:
    if isinstance(default, Hand):
        with document.at("rules", field.name):
            return Hand.of(document.get(dict, "rules", field.name, default={}))
    value = document.get(type(default), "rules", field.name, default=default)
    if choices := get_args(field.type):
        value = value.strip().lower()
        if value not in choices:
            options = listed((f'"{choice}"' for choice in choices), "or")
            cause = f"{field.name} should be {options}, not {quoted(value)}."
            raise document.error(cause, "rules", field.name)
    return value


@contextmanager
def _at_rule(document: Document) -> Iterator[None]:
    try:
        yield
    except RuleError as refusal:
        raise document.error(str(refusal), "rules", refusal.key) from None


def _read_army(document: Document, side: Side, wires: int, rules: Rules) -> str:
    if rules.army_budget and "army" not in document.get(dict, side.key, default={}):
        return ""
    with document.at(side.key, "army"):
        return read_pauli(document.get(str, side.key, "army"), wires).pauli


def write_game(game: Game) -> str:
    """A position file with every rule written out, so that no later default can change it."""
    return write_setup(game.setup, tuple(str(move) for _, move in game.record))


@lru_cache(maxsize=8)
def write_setup(setup: Setup, moves: tuple[str, ...] = ()) -> str:
    import tomlkit

    terrain = setup.terrain
    file = tomlkit.document()
    file.update(format=FORMAT, wires=terrain.wires, columns=terrain.columns)
    file["gates"] = [placed.text(game=True) for placed in terrain.gates]
    file["blocked"] = [str(cell) for cell in sorted(terrain.blocked)]
    played = tomlkit.array()
    played.extend(moves)
    file["moves"] = played.multiline(len(moves) > 4)

    def written(value: object) -> object:
        if not isinstance(value, Hand):
            return value
        table = tomlkit.inline_table()
        table.update(value.as_table())
        return table

    for side in Side:
        army = {"army": setup.armies[side]} if setup.armies[side] else {}
        file[side.key] = {**army, "hand": written(setup.hands[side])}
    file["rules"] = {
        field.name: written(getattr(setup.rules, field.name)) for field in fields(Rules)
    }
    return tomlkit.dumps(file)
