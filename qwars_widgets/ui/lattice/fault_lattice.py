"""A lattice on which a click adds a fault or follows a detector."""

from collections.abc import Callable, Iterator

from markupsafe import Markup

from ...activities.investigation import Investigation
from ...drawing.lattice.plan import Tile
from ...drawing.lattice.scene import LatticeScene
from ...drawing.lattice.words import detector_place, signal_name
from ...engine.errors import IllegalMoveError
from ...engine.faults import Fault
from ...engine.notation import Cell
from ...engine.regions import Signal
from ...markup.tags import Content, tag
from ..core.controls import button
from ..core.options import Options
from ..core.screen import Actions, Event, Part, Screen
from .view import LatticeView

ADVICE = {
    "erase": "Pick a qubit, to remove its fault in this layer.",
    "flip": "Pick a qubit that this layer measures, to make its readout wrong.",
    **{p: f"Pick a qubit, and the {p} fault strikes after this layer." for p in "XYZ"},
}


class FaultLattice(Part):
    """It goes to the layer of each fault or detector that is chosen, in whichever view.

    `always` shows a lattice even for a circuit with no coordinates.
    """

    def __init__(
        self, screen: Screen, work: Investigation, options: Options, *, always: bool = False
    ) -> None:
        super().__init__(screen)
        self._work, self._always = work, always
        self.view = LatticeView(screen, self._scene, options)
        self.view.qubit_picked, self.view.tile_picked = self._strike, self._follow
        self.tool: Callable[[], str] = lambda: "X"
        self.play: Callable[[str], None] = work.play
        self.pairs: Callable[[], tuple[tuple[int, ...], ...]] = tuple  # what the decoder joins
        self._fault: Fault | None = None
        self._asked: Signal | None = None
        self.begin()

    @property
    def is_shown(self) -> bool:
        return self._always or bool(self._work.study.circuit.notes.coordinates)

    def actions(self) -> Actions:
        return {**self.view.actions(), "follow": self._pick_detector}

    def begin(self) -> None:
        """Start between the first two rounds, where a fault is not at once reset away."""
        self._fault = self._asked = None
        self._outline = self._outline_now()
        if self.is_shown:
            rounds = self._work.now.plan.rounds
            self.view.go_to(rounds[0][-1] if rounds[1:] else 1)
            self.update()

    def _outline_now(self) -> object:
        notes = self._work.study.circuit.notes
        return notes.coordinates, notes.rounds

    def update(self) -> None:
        work, view = self._work, self.view
        if self._outline != self._outline_now():
            self.begin()
        if self.is_shown and work.asked and work.asked != self._asked:
            life = work.now.plan.life(work.asked)
            if life and not life[0] <= view.layer <= life[-1] + 1:
                view.go_to(life[0])
        if self.is_shown and work.fault and work.fault != self._fault and work.fault.cells:
            layers = [work.now.plan.layer_of(cell.column) for cell in work.fault.cells]
            if view.layer not in layers:
                view.go_to(min(layers))
        self.stay()

    def stay(self) -> None:
        """Keep to this layer, whatever has just been chosen."""
        self._fault, self._asked = self._work.fault, self._work.asked

    def _scene(self) -> LatticeScene | None:
        if not self.is_shown:
            return None
        work, case = self._work, self._work.now
        fault = case.together or work.fault
        return LatticeScene(
            case.plan,
            faults=case.study.errors,
            trail=case.trail(fault, False) if fault else None,
            followed=work.asked if work.asked and work.asked[0] != "flips" else None,
            logicals=case.study.logicals,
            marked=work.marked,
            pairs=self.pairs(),
        )

    def _strike(self, wire: int) -> None:
        scene, tool = self.view.scene, self.tool()
        plan, cell = scene.plan, Cell(scene.column, wire)
        if tool in ("flip", "erase"):
            read = (p.cells for p in plan.gates[scene.layer] if p.gate.reads)
            struck = (fault.cells for fault in scene.faults)
            cells = [
                at
                for group in (read if tool == "flip" else struck)
                for at in group
                if at.wire == wire and plan.layer_of(at.column) == scene.layer
            ]
            if not cells:
                what = "measurement" if tool == "flip" else "fault"
                raise IllegalMoveError(f"Qubit {wire} has no {what} in this layer.")
            cell = cells[-1]
        self.play(self._work.tool_move(tool, cell))
        self.view.go_to(scene.layer)
        self.stay()

    def _follow(self, tile: Tile) -> None:
        scene = self.view.scene
        # A detector that is lit is the one meant. Otherwise it is one whose region is still there.
        layer = scene.plan.read_in[scene.alarms[tile][0]] if tile in scene.alarms else None
        chosen = scene.plan.next_detector(tile, layer or scene.layer + 1, scene.followed)
        self._work.show(asked=chosen)

    def _pick_detector(self, event: Event) -> None:
        kind, index = event["value"].split()
        asked = kind, int(index)
        self._work.show(asked=None if asked == self._work.asked else asked)

    def detector_list(self) -> Content:
        """The detectors that are read in this round, by place, and the observables."""
        scene = self.view.scene
        plan, notes = scene.plan, scene.plan.circuit.notes
        now = plan.round_of(scene.layer)
        signals = [("observables", index) for index in range(len(notes.observables))]
        signals += [("detectors", n) for n, at in enumerate(plan.read_in) if at in plan.rounds[now]]
        title = f"Detectors of round {now + 1}" if plan.rounds[1:] else "Detectors"
        chips = tag("div.outcomes", self._chips(scene, signals))
        return tag("section.menu", tag("h3", title), chips) if signals else None

    def _chips(self, scene: LatticeScene, signals: list[Signal]) -> Iterator[Markup]:
        for kind, index in signals:
            place = detector_place(scene.plan, index) if kind == "detectors" else ""
            told = "forecast" in scene.features or (
                scene.plan.read_in[index] <= scene.layer if kind == "detectors" else False
            )
            fired = told and scene.trail and index in getattr(scene.trail.end, kind)
            yield button(
                [signal_name((kind, index)), " ", tag("span.at", place)],
                "follow",
                "chip.fired" if fired else "chip",
                value=f"{kind} {index}",
                pressed=(kind, index) == scene.followed,
            )
