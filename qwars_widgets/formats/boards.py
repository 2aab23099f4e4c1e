"""Opening any file that holds a circuit."""

from pathlib import Path

from ..engine.circuit import Circuit
from .document import Document, FileError, read_bytes
from .exercise_files import read_exercise
from .positions import BOARD_KEYS, read_game, read_terrain

_GAME_KEYS = ("moves", "left", "right", "rules")


def load_circuit(path: Path) -> Circuit:
    """An exercise's terrain, a game's board after its moves, or a board with no armies."""
    if path.suffix.lower() in (".qasm", ".stim"):
        raise FileError(str(path), None, "Only TOML files open. Use Board.from_qiskit for others.")
    document = Document(str(path), read_bytes(path))
    if "goal" in document.data:
        return read_exercise(document).terrain
    if any(key in document.data for key in _GAME_KEYS):
        return read_game(document).circuit
    document.allow([*BOARD_KEYS, *_GAME_KEYS])
    return read_terrain(document)
