"""The bar at the top of every page."""

from markupsafe import Markup

from ..drawing.icons import soldier_icon
from ..game.rules import Side
from ..markup.tags import address, art, tag

_TABS = {
    "play": "Play",
    "lessons": "Lessons",
    "puzzles": "Puzzles",
    "sandbox": "Sandbox",
    "games": "More games",
    "teach": "Teach",
}
_UNDER = {
    **dict.fromkeys(("new", "custom", "review", "rules", "room"), "play"),
    "author": "teach",
}


def navigation(current: str, base: str = "") -> Markup:
    """`base` is the app's address, for pages that are not the app itself."""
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
            aria_current="page" if view == _UNDER.get(current, current) else None,
        )
        for view, label in _TABS.items()
    )
    return tag("nav.bar", brand, tabs)
