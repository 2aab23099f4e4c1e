"""What the editor's address opens."""

from ..core.screen import Query
from ..core.visit import View, Visit
from .editor import Author


def open_view(_query: Query, _visit: Visit) -> View:
    return Author()
