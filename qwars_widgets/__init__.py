"""Quantum Wars: how errors spread through Clifford circuits, as a game.

The names in `__all__` are the public interface. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .board import Board
from .engine.errors import QwarsError
from .engine.pauli import PauliSum

if TYPE_CHECKING:
    from .autograding import check
    from .search.solver import Solution
    from .solving import solve
    from .widgets.app import App
    from .widgets.author import Author
    from .widgets.challenge import Challenge
    from .widgets.ewl_game import EwlGame
    from .widgets.explore import Explore
    from .widgets.findings import Findings
    from .widgets.free_board import BoardWidget
    from .widgets.guided_game import GuidedGame
    from .widgets.live_code import LiveCode
    from .widgets.mirror_game import MirrorGame
    from .widgets.muster import Muster
    from .widgets.pattern_bench import Build
    from .widgets.penny_flip import PennyFlip
    from .widgets.predict import Predict
    from .widgets.question import Question
    from .widgets.sandbox import Sandbox
    from .widgets.tiqtaqtoe import TiqTaqToe

__all__ = [
    "App",
    "Author",
    "Board",
    "BoardWidget",
    "Build",
    "Challenge",
    "EwlGame",
    "Explore",
    "Findings",
    "GuidedGame",
    "LiveCode",
    "MirrorGame",
    "Muster",
    "PauliSum",
    "PennyFlip",
    "Predict",
    "Question",
    "QwarsError",
    "Sandbox",
    "Solution",
    "TiqTaqToe",
    "check",
    "solve",
]

# These load on first use, so that the engine starts quickly.
_MODULES = {
    "App": "widgets.app",
    "Author": "widgets.author",
    "BoardWidget": "widgets.free_board",
    "Build": "widgets.pattern_bench",
    "Challenge": "widgets.challenge",
    "EwlGame": "widgets.ewl_game",
    "PennyFlip": "widgets.penny_flip",
    "TiqTaqToe": "widgets.tiqtaqtoe",
    "Explore": "widgets.explore",
    "Findings": "widgets.findings",
    "MirrorGame": "widgets.mirror_game",
    "GuidedGame": "widgets.guided_game",
    "LiveCode": "widgets.live_code",
    "Muster": "widgets.muster",
    "Predict": "widgets.predict",
    "Question": "widgets.question",
    "Sandbox": "widgets.sandbox",
    "Solution": "search.solver",
    "check": "autograding",
    "solve": "solving",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
