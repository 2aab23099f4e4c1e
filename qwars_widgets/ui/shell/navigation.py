"""The bar at the top of every page."""

from functools import lru_cache

from markupsafe import Markup

from ...drawing.icons import soldier_icon
from ...game.rules import Side
from ...markup.tags import art, tag
from ..core.controls import address

_TABS = {
    "play": "Play",
    "lessons": "Lessons",
    "puzzles": "Puzzles",
    "sandbox": "Sandbox",
    "games": "More games",
    "teach": "Teach",
}


@lru_cache
def navigation(current: str, base: str = "") -> Markup:
    """`current` is the view whose tab is marked. `base` is the app's address, for a lesson."""
    brand = tag(
        "a.brand",
        art(soldier_icon(Side.LEFT, "Y")),
        tag("span", "Quantum Wars"),
        href=base + address(view="home"),
    )
    tabs = (
        tag(
            "a",
            label,
            href=base + address(view=view),
            aria_current="page" if view == current else None,
        )
        for view, label in _TABS.items()
    )
    return tag("nav.bar", brand, tabs)
