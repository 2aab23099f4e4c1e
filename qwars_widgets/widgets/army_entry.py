"""Entering an army by clicking its soldiers."""

from markupsafe import Markup

from ..drawing.layout import CAMP, ROW, Layout
from .markup import button

_CYCLE = "IXZYI"


def cycled(army: str, wire: int) -> str:
    """The army with one wire's letter moved on: I, X, Z, Y and round again."""
    return army[:wire] + _CYCLE[_CYCLE.index(army[wire]) + 1] + army[wire + 1 :]


def army_buttons(layout: Layout, x: float, army: str) -> list[Markup]:
    """A see-through button over each wire's place in the army that stands at x."""
    return [
        button(
            None,
            "cycle",
            "place",
            value=wire,
            aria_label=f"Wire {wire} has {letter}; change it",
            style=(
                f"left:{(x - CAMP / 2) / layout.width:.2%};width:{CAMP / layout.width:.2%};"
                f"top:{layout.y(wire - 0.5) / layout.height:.2%};height:{ROW / layout.height:.2%}"
            ),
        )
        for wire, letter in enumerate(army)
    ]
