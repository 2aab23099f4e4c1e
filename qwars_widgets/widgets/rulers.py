"""Wire numbers and column letters that stay in view while a board scrolls."""

from functools import lru_cache

from markupsafe import Markup

from ..drawing.layout import Layout
from ..engine.notation import column_name
from ..markup.tags import tag


@lru_cache(maxsize=4)
def rulers(layout: Layout) -> tuple[Markup, Markup]:
    letters = (
        tag("span", column_name(column), style=f"left:{layout.x(column) / layout.width:.3%}")
        for column in range(layout.columns)
    )
    numbers = (
        tag("span", str(wire), style=f"top:{layout.y(wire) / layout.height:.3%}")
        for wire in layout.shown
    )
    return (
        tag("div.ruler.across", letters, aria_hidden="true"),
        tag("div.ruler.down", numbers, aria_hidden="true"),
    )
