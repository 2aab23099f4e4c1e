"""Entering an army by clicking its soldiers."""

from markupsafe import Markup

from ..drawing.icons import soldier_icon
from ..drawing.layout import CAMP, ROW, Layout
from ..game.rules import Side
from ..markup.tags import art, button, tag

_CYCLE = "IXZYI"


def cycled(army: str, wire: int) -> str:
    """The army with one wire's letter moved on: I, X, Z, Y and round again."""
    return army[:wire] + _CYCLE[_CYCLE.index(army[wire]) + 1] + army[wire + 1 :]


def army_buttons(layout: Layout, x: float, army: str, outlined: bool = False) -> list[Markup]:
    """A see-through button over each wire's place in the army that stands at x."""
    return [
        button(
            None,
            "cycle",
            "place.outlined" if outlined else "place",
            value=wire,
            aria_label=f"Wire {wire} has {letter}; change it",
            style=(
                f"left:{(x - CAMP / 2) / layout.width:.2%};width:{CAMP / layout.width:.2%};"
                f"top:{(layout.y(wire) - ROW / 2) / layout.height:.2%};"
                f"height:{ROW / layout.height:.2%}"
            ),
        )
        for wire, letter in enumerate(army)
        if wire in layout.shown
    ]


def army_picker(army: str, side: Side = Side.LEFT) -> Markup:
    """A button for each wire. A click changes who stands there."""
    places = (
        button(
            [
                tag("span.wire", f"wire {wire}"),
                tag("span.figure", art(soldier_icon(side, letter))),
                tag("b", letter),
            ],
            "cycle",
            "recruit",
            value=wire,
            aria_label=f"Wire {wire} has {letter}; change it",
        )
        for wire, letter in enumerate(army)
    )
    return tag("div.tiles", places)
