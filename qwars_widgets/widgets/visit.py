"""What the app lends to the views that load only when they are opened."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from markupsafe import Markup

from .learner import Learner
from .panel import Panel
from .table import Options

Query = dict[str, str]
# A view, and the address that opens it again. An empty one waits for the page to say whose it is.
Opened = tuple[Markup | Panel, Query]

# Each module has `open_view(query, visit) -> Opened`.
ROUTES = {
    "puzzles": "puzzle_routes",
    "author": "author",
    "games": "game_routes",
    "room": "room_routes",
    "class": "class_routes",
}


@dataclass(frozen=True)
class Visit:
    learner: Learner
    options: Options
    go: Callable[[Query], None]  # opens another view
    keep: Callable[[Query], None] = lambda query: None  # changes this view's address

    def open(self, view: str, query: Query) -> Opened:
        opened: Opened = import_module(f".{ROUTES[view]}", __package__).open_view(query, self)
        return opened
