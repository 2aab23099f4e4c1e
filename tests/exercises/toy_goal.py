"""The least that a goal has to say: add gates so that the army arrives with weight 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qwars_widgets.drawing.scene import Scene
from qwars_widgets.engine.circuit import Circuit
from qwars_widgets.engine.pauli import PauliSum, weight
from qwars_widgets.engine.propagation import propagate, trace
from qwars_widgets.exercises.exercise import Tables
from qwars_widgets.exercises.fields import ARMY, HAND, REACH, Field, read_army
from qwars_widgets.exercises.moves_goal import MovesGoal
from qwars_widgets.exercises.templates import Template
from qwars_widgets.formats.toml.document import Document

_REST = """\
wires = 3
columns = 2

[left]
army = "XXX"
hand = { CX = 2 }

[goal]
kind = "lighten"
"""


@dataclass(frozen=True)
class Lighten(MovesGoal):
    army: PauliSum

    kind, label = "lighten", "Lighten"
    template = Template("Two of a kind cancel.", "Each CX removes an X.", _REST)

    @classmethod
    def fields(cls, table: Mapping[str, Any]) -> Sequence[Field]:
        return ARMY, HAND, REACH

    @classmethod
    def read(cls, document: Document, board: Circuit) -> "Lighten":
        return cls(read_army(document, board.wires, ARMY))

    def tables(self) -> Tables:
        return {"left": {"army": str(self.army)}}

    def task(self) -> str:
        return f"Add gates so that {self.army} arrives with weight 1."

    def shortfall(self, circuit: Circuit) -> str | None:
        arrived = propagate(circuit, self.army)
        return None if weight(arrived.pauli or "") == 1 else f"The army arrives as {arrived}."

    def scene(self, circuit: Circuit) -> Scene:
        return Scene(circuit, (trace(circuit, self.army),))
