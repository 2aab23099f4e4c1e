"""The decoder's choice for the faults on a board, the matching graph, and the circuit distance."""

from collections.abc import Callable, Iterator
from functools import partial

from markupsafe import Markup

from ...activities.case import Case
from ...activities.investigation import Investigation
from ...decoding.distance import Distance, circuit_distance
from ...decoding.error_model import ErrorModel
from ...decoding.matching import Decoded, Edge, MatchingGraph
from ...drawing.lattice.graph import Ends, GraphPlan
from ...drawing.lattice.words import layer_name, some
from ...engine.circuit import Circuit
from ...engine.errors import QwarsError, counted, listed
from ...engine.faults import read_fault
from ...markup.tags import Content, tag
from ..core.controls import button
from ..core.screen import Actions, Event, Part, Screen
from ..core.thought import Thought
from .fault_lattice import FaultLattice
from .graph_view import GraphScene, GraphView, edge_name, edge_value

_MOST_FAULTS = 60


def matching_graph(circuit: Circuit) -> MatchingGraph:
    if not circuit.notes.detectors:
        raise QwarsError("This circuit has no detectors, so there is nothing to match.")
    return MatchingGraph(ErrorModel(circuit))


class DecoderPanel(Part):
    """`settle` is called once it has put faults on the board. Its screen takes "edit"."""

    def __init__(
        self,
        screen: Screen,
        work: Investigation,
        lattice: FaultLattice,
        settle: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(screen)
        self._work, self._lattice, self._settle = work, lattice, settle
        self.wanted: set[str] = set()  # "decoder", "graph", both or neither
        self._building = Thought[MatchingGraph](screen)
        self._searching = Thought[Distance](screen)
        self._view = GraphView(screen, self._scene)
        self._built: tuple[Case, GraphPlan | str] | None = None  # or why there is no graph
        self._decoded: tuple[Case, Decoded | str] | None = None
        self._distance: tuple[Case, str] | None = None
        self._picked: Ends = ()
        self._awaited = False  # whether to scroll to the graph once it is there
        lattice.pairs = self._chosen

    def actions(self) -> Actions:
        return {
            **self._view.actions(),
            "decoding": self._switch,
            "distance": self._search,
            "node": self._pick_node,
            "edge": self._pick_edge,
        }

    @property
    def _whole(self) -> GraphPlan | str:
        """The graph, or else a sentence."""
        if self._built and self._built[0] is self._work.now.first:
            return self._built[1]
        return "Working out the matching graph…"

    @property
    def _edge(self) -> Edge | None:
        if isinstance(whole := self._whole, str) or not self._work.marked:
            return None
        return whole.graph.edges.get(self._picked)

    def prepare(self) -> None:
        """Take up finished work. Its screen calls this before any part is painted."""
        first = self._work.now.first
        self._building.keep_if_about(first)
        self._searching.keep_if_about(first)
        if self.wanted and not (self._built and self._built[0] is first):
            self._building.start(first, partial(matching_graph, first.study.circuit))
            try:
                if graph := self._building.result(first):
                    self._built = first, GraphPlan(first.plan, graph)
            except QwarsError as refusal:
                self._built = first, str(refusal)
        try:
            if found := self._searching.result(first):
                self._searching.leave()
                self._take(found)
        except QwarsError as refusal:
            self._searching.leave()
            self._distance = self._work.now, str(refusal)

    def update(self) -> None:
        if self._awaited and self._scene():
            self._awaited = False
            self.screen.ask_page("look", at=".qw-decoding .qw-pane")

    def _switch(self, event: Event) -> None:
        self.wanted ^= {event["value"]}
        self._awaited = event["value"] == "graph"

    def _search(self, _event: Event) -> None:
        first = self._work.now.first
        self._searching.start(first, partial(circuit_distance, first.study.circuit))

    def _take(self, found: Distance) -> None:
        work, sentences = self._work, [str(found), *found.notes]
        if faults := [read_fault(text, work.study.circuit) for text in found.faults]:
            work.put_faults(faults, "found an undetected logical error")
            self._settle()
            count = counted(len(faults), "fault")
            sentences.insert(1, f"The board has an undetected logical error of {count} to watch.")
        self._distance = work.now, " ".join(sentences)

    def _decode(self) -> Decoded | str:
        case, whole = self._work.now, self._whole
        if isinstance(whole, str):
            return whole
        if not self._decoded or self._decoded[0] is not case:
            try:
                self._decoded = case, whole.graph.decode_faults(case.study.errors)
            except QwarsError as refusal:
                self._decoded = case, str(refusal)
        return self._decoded[1]

    def _chosen(self) -> tuple[Ends, ...]:
        if "decoder" not in self.wanted or isinstance(decoded := self._decode(), str):
            return ()
        return tuple(edge.detectors for edge in decoded.correction.edges)

    def _scene(self) -> GraphScene | None:
        work, whole = self._work, self._whole
        if "graph" not in self.wanted or isinstance(whole, str):
            return None
        fault = work.now.together or work.fault
        fired = work.now.trail(fault, False).end.detectors if fault else ()
        kind, index = work.asked or ("", 0)
        followed = index if kind == "detectors" and index < len(whole.sheet) else None
        picked = self._picked if self._edge else ()
        return GraphScene(whole, fired, self._chosen(), picked, followed)

    def _pick_node(self, event: Event) -> None:
        asked = "detectors", int(event["value"])
        self._work.show(asked=None if asked == self._work.asked else asked)

    def _pick_edge(self, event: Event) -> None:
        if isinstance(whole := self._whole, str):
            raise QwarsError(whole)
        edge = whole.graph.edge(*map(int, event["value"].split()))
        faults = edge.faults or edge.shared_faults
        self._work.mark(() if edge is self._edge else faults)
        self._picked = edge.detectors
        self._lattice.view.go_to(whole.plan.layer_of(faults[0].cells[0].column))

    def controls(self) -> Content:
        notes, case = self._work.study.circuit.notes, self._work.now
        if not (notes.detectors or notes.observables):
            return None
        choices = {"decoder": "Decode", "graph": "Matching graph"}
        buttons = [
            button(label, "decoding", "chip", value=name, pressed=name in self.wanted)
            for name, label in choices.items()
        ]
        busy = self._searching.is_about(case.first)
        search = button("Circuit distance", "distance", "chip", disabled=busy)
        found = self._distance[1] if self._distance and self._distance[0] is case else ""
        words = "Searching for a smallest undetected logical error…" if busy else found
        said = tag("p.note", words) if words else None
        return tag(
            "section.menu.decoder",
            tag("h3", "Decoding"),
            tag("div.outcomes", buttons, search),
            tag("div.notes", said, self.verdict(), aria_live="polite"),
        )

    def verdict(self) -> Content:
        """What the decoder makes of the faults, or why it can't say."""
        if self.wanted and isinstance(self._whole, str):
            return tag("p.note", self._whole)
        if "decoder" not in self.wanted:
            return None
        if isinstance(decoded := self._decode(), str):
            return tag("p.note", decoded)
        if not self._work.study.errors:
            return tag("p.note", "Add a fault, and the decoder pairs up the detectors that fire.")
        edges = [edge_name(edge.detectors) for edge in decoded.correction.edges]
        choice = f"The decoder chooses {some(edges)}." if edges else "The decoder sees no detector."
        if wrong := [f"L{index}" for index in decoded.logical_errors]:
            return tag("p.note.fooled", choice, f" A logical error remains in {listed(wrong)}.")
        if not self._work.study.circuit.notes.observables:
            return tag("p.note", choice, " With no observable, no error is a logical one.")
        return tag("p.note.good", choice, " No logical error remains.")

    def graph(self) -> Content:
        if not (scene := self._scene()):
            return None
        return tag(
            "section.stack",
            tag(
                "div.row.spread", tag("h3", "The matching graph"), self._view.controls(scene.whole)
            ),
            self._view.stage(scene),
            tag("div.notes", self._details(scene), aria_live="polite"),
        )

    def _details(self, scene: GraphScene) -> Iterator[Markup]:
        whole, edge = scene.whole, self._edge
        if edge:
            yield from self._faults_behind(whole, edge)
        node = edge.detectors[0] if edge else scene.followed
        if node is None:
            yield tag("p", "Pick an edge to see the faults behind it, or a node to list its edges.")
            return
        chips = (
            button(
                [edge_name(ends), " ", tag("span.at", whole.kind(ends) if ends[1:] else "")],
                "edge",
                "chip",
                value=edge_value(ends),
                pressed=ends == scene.picked,
            )
            for ends in whole.graph.edges
            if node in ends
        )
        yield tag("div.stack", tag("b", f"The edges of D{node}"), tag("div.outcomes", chips))

    def _faults_behind(self, whole: GraphPlan, edge: Edge) -> Iterator[Markup]:
        ends, plan, faults = edge.detectors, whole.plan, self._work.marked
        words = f"{edge_name(ends)} is a {whole.kind(ends)} edge"
        if edge.chance is not None:
            words += f" of chance {edge.chance:.2g} and weight {edge.weight:.2f}"
        if edge.observables:
            words += f", which flips {listed(f'L{index}' for index in edge.observables)}"
        how = "Behind it" if edge.faults else "Behind it, along with other edges"
        yield tag("p.note", f"{words}. {how}: {counted(len(faults), 'single fault')}.")
        chips = (
            button(
                str(fault),
                "edit",
                "chip",
                value=str(fault),
                title=layer_name(plan, plan.layer_of(fault.cells[0].column)),
            )
            for fault in faults[:_MOST_FAULTS]
        )
        rest = ", ".join(map(str, faults[_MOST_FAULTS:]))
        yield tag("div.outcomes", chips, tag("small", rest))
