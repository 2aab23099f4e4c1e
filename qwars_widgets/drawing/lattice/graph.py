"""The matching graph as a stack of sheets, one for each round, with time running upward."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from ...decoding.matching import MatchingGraph
from ..colours import BAD, GOLD, INK, MUTED, WHITE
from ..shapes import Extent, Figure, Path, Picture, Put, Text, disc, figure, plate
from ..soldiers import badge
from . import art
from .outlines import Point, middle, polygon, segment, toward
from .plan import Plan, basis_of

Ends = tuple[int, ...]  # an edge's one or two detectors

# Each kind's colour, width and dashes, from the back of the picture to the front.
EDGE_KINDS = {
    "diagonal": ("#c85a00", 3.0, (0.5, 7.0)),
    "time-like": ("#0c7f86", 2.6, (11.0, 7.0)),
    "boundary": ("#7d8390", 3.0, ()),
    "space-like": (INK, 4.0, ()),
}
_SHEAR, _SQUASH, _LEFT, _PAD, _GAP, _MOST_HEIGHT = 0.42, 0.4, 70, 34, 46, 1_000
_EXIT = figure(Path(plate(11, 11), WHITE, EDGE_KINDS["boundary"][0], 2.5))


class GraphPlan:
    """Each detector's place and sheet. X and Z checks are drawn apart, unless edges join them."""

    def __init__(self, plan: Plan, graph: MatchingGraph) -> None:
        self.plan, self.graph = plan, graph
        self.place: list[Point] = []
        self.sheet: list[int] = []
        self.basis = [basis_of(plan.checks.get(n, {})) for n in range(len(plan.read_in))]
        if any(self.basis[ends[0]] != self.basis[ends[-1]] for ends in graph.edges):
            self.basis = [""] * len(self.basis)
        latest: dict[tuple[Point, str], int] = {}
        for index, detector in enumerate(plan.circuit.notes.detectors):
            wires = plan.tile_of[index].wires if index in plan.tile_of else ()
            points = [plan.places[w] for w in wires or [cell.wire for cell in detector.readouts]]
            self.place.append(self._grid_point(index, points))
            # A check that is read twice in a round, as at the end, goes on to the next sheet.
            key = self.place[-1], self.basis[index]
            latest[key] = max(plan.round_of(plan.read_in[index]), latest.get(key, -1) + 1)
            self.sheet.append(latest[key])
        self.bases = sorted(set(self.basis), key=self.basis.count, reverse=True)
        self.sheets = max(self.sheet, default=0) + 1
        ys = [y for _, y in (*self.place, *plan.places.values())]
        self.far, self.depth = min(ys), max(ys) - min(ys)
        self.pitch = self.depth * _SQUASH + 2 * _PAD + _GAP
        self.at_once = min(self.sheets, max(2, int(_MOST_HEIGHT / self.pitch)))

    def _grid_point(self, index: int, points: list[Point]) -> Point:
        """A half disc's node is at its crown, in line with those of whole tiles."""
        x, y = middle(points or [self.plan.centre])
        tile = self.plan.tile_of.get(index)
        if tile and len(tile.wires) == 2 and len({y for _, y in self.plan.places.values()}) > 1:
            return tile.corners[len(tile.corners) // 2]
        return x, y

    def kind(self, ends: Ends) -> str:
        if len(ends) == 1:
            return "boundary"
        a, b = ends
        if self.sheet[a] == self.sheet[b]:
            return "space-like"
        return "time-like" if self.place[a] == self.place[b] else "diagonal"


class GraphWindow:
    """The nodes of one basis on a few sheets from `first` up, and the edges among them."""

    def __init__(self, whole: GraphPlan, basis: str, first: int) -> None:
        self.whole, self.sheets = whole, range(first, first + whole.at_once)
        width = _LEFT + whole.plan.extent.width + whole.depth * _SHEAR + _PAD
        self.extent = Extent(round(width), round(whole.at_once * whole.pitch) + 10)
        self.nodes = {
            index: self._project(whole.place[index], sheet)
            for index, sheet in enumerate(whole.sheet)
            if sheet in self.sheets and whole.basis[index] == basis
        }
        self.lines = {
            ends: (self.nodes[ends[0]], self.nodes[ends[1]] if ends[1:] else self._exit(ends[0]))
            for ends in whole.graph.edges
            if all(index in self.nodes for index in ends)
        }
        self._backdrop = [Put(art.ground(self.extent, True)), *self._sheets()]
        self._kinds = {kind: self._edges(kind, self.lines) for kind in EDGE_KINDS}

    def _project(self, point: Point, sheet: int) -> Point:
        whole, back = self.whole, point[1] - self.whole.far
        top = (self.sheets[-1] - sheet) * whole.pitch + _PAD + _GAP / 3
        return _LEFT + point[0] + (whole.depth - back) * _SHEAR, top + back * _SQUASH

    def _exit(self, index: int) -> Point:
        """Where a boundary edge ends: toward the qubits that no like check shares."""
        whole, start = self.whole, self.whole.place[index]
        tile = whole.plan.tile_of.get(index)
        x, y = whole.plan.way_out(tile) if tile else (start[0] + 30, start[1] - 60)
        beyond = 9 * x - 8 * start[0], 9 * y - 8 * start[1]
        end = self._project(beyond if (x, y) != start else (x + 99, y - 99), whole.sheet[index])
        return toward(self.nodes[index], end, 44)

    def _sheets(self) -> Iterator[Put]:
        whole = self.whole
        far, near = whole.far - _PAD / _SQUASH, whole.far + whole.depth + _PAD / _SQUASH
        right = whole.plan.extent.width - 12
        corners = (12, far), (right, far), (right, near), (12, near)
        for sheet in self.sheets:
            outline = [self._project(corner, sheet) for corner in corners]
            name = f"Round {sheet + 1}" if sheet < len(whole.plan.rounds) else "End"
            x, y = outline[3][0], outline[3][1] + 15
            label = Text(name, x + 6 * len(name), y, 21, MUTED)
            yield Put(figure(Path(polygon(outline), "#f3efe2", "#d5cdb6", 2), label))

    def _edges(self, kind: str, among: Iterable[Ends], weight: float = 1) -> Picture:
        colour, width, dash = EDGE_KINDS[kind]
        lines = [self.lines[ends] for ends in among if self.whole.kind(ends) == kind]
        ways = " ".join(segment(*line) for line in lines)
        stroke = Path(ways, None, colour, width * weight, tuple(n * weight for n in dash))
        exits = [Put(_EXIT, *end) for _, end in lines if kind == "boundary"]
        return [Put(figure(stroke)), *exits] if lines else []

    def picture(
        self,
        kinds: Collection[str],
        fired: Collection[int] = (),
        chosen: Collection[Ends] = (),
        picked: Ends = (),
        followed: int | None = None,
    ) -> Picture:
        """`chosen` edges are the decoder's, and the `picked` one is the user's."""
        own = [ends for ends in self.lines if followed in ends]
        edges = (put for kind in EDGE_KINDS if kind in kinds for put in self._kinds[kind])
        picture = [*self._backdrop, *(put._replace(alpha=0.3 if own else 1) for put in edges)]
        picture += [put for kind in EDGE_KINDS for put in self._edges(kind, own, 1.6)]
        if picked in self.lines:
            picture.append(Put(_glow(*self.lines[picked])))
        picture += [Put(art.pairing(*self.lines[ends])) for ends in chosen if ends in self.lines]
        for index, at in self.nodes.items():
            picture.append(Put(_node(self.whole.basis[index], index in fired), *at))
        for index in (n for n in self.nodes if n in (*fired, *picked, followed)):
            x, y = self.nodes[index]
            colours = (BAD, GOLD) if index in fired else (art.FOLLOWED, WHITE)
            picture.append(Put(badge(f"D{index}", *colours, 20), x, y - 33))
        return picture


@lru_cache(maxsize=16)
def _node(basis: str, fired: bool) -> Figure:
    if fired:
        return figure(disc(0, 0, 16, GOLD, BAD, 5))
    return figure(disc(0, 0, 11, art.BASES.get(basis, (WHITE,))[0], INK, 2.5))


@lru_cache(maxsize=16)
def _glow(start: Point, end: Point) -> Figure:
    way = segment(start, end)
    return figure(Path(way, None, "#9b6be070", 22), Path(way, None, art.FOLLOWED, 6))
