"""Small still pictures of boards, for cards and for the rules."""

from dataclasses import replace

from markupsafe import Markup

from ...drawing.scene import Scene
from ...drawing.svg import scene_svg
from ...engine.circuit import Circuit
from ...engine.notation import read_placement
from ...engine.pauli import single
from ...engine.propagation import trace
from ...game.setup import Setup
from ...game.state import Game
from ...markup.tags import art


def diagram(
    columns: int, gates: str, left: str, right: str = "", *, forecast: bool = True
) -> Markup:
    circuit = Circuit(len(left), columns).place(
        *map(read_placement, filter(None, gates.split(",")))
    )
    if right:
        trails = Game.start(Setup(circuit, (left, right))).forecast().trails
        return art(scene_svg(Scene(circuit, trails, game=True, forecast=forecast)))
    army = replace(single(left), signed=False)
    return art(scene_svg(Scene(circuit, (trace(circuit, army),), forecast=forecast, bare_m=True)))
