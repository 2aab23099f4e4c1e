"""The matching graph of an error model, and decoding on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from importlib.util import find_spec
from itertools import combinations, groupby, pairwise
from math import inf, log
from operator import itemgetter
from typing import Any, NamedTuple

from ..engine.errors import QwarsError, quoted
from ..engine.faults import Fault, fault_at
from ..engine.sweep import Sweep
from .error_model import ErrorModel, Source, Symptom, either, faults_of, symptom_of, together
from .splitting import Splitter, is_depolarizing, simple_faults

BOUNDARY = -1
# A certain error would weigh minus infinity.
_LIKELIEST = 1 - 1e-9
_UNEXPLAINED = "No faults of this circuit fire just those detectors."


class NotMatchableError(QwarsError):
    """Some error is not made of edges."""


class Edge(NamedTuple):
    """Errors that fire two detectors, or one, which joins it to the boundary.

    Its weight is ln((1 − p) / p), or 1 in a circuit that states no chances.
    """

    detectors: tuple[int, ...]
    observables: tuple[int, ...]
    chance: float | None
    weight: float
    whole: tuple[Source, ...]
    partly: tuple[Source, ...]

    @property
    def ends(self) -> tuple[int, int]:
        return self.detectors[0], self.detectors[1] if self.detectors[1:] else BOUNDARY

    @property
    def faults(self) -> tuple[Fault, ...]:
        """The single faults that are just this edge."""
        return faults_of(self.whole)

    @property
    def shared_faults(self) -> tuple[Fault, ...]:
        """Those that are this edge and others too, such as a Y."""
        return faults_of(self.partly)


class Correction(NamedTuple):
    """Some edges, with the detectors that they explain and the observables that they flip."""

    edges: tuple[Edge, ...]
    weight: float
    detectors: tuple[int, ...]
    observables: tuple[int, ...]

    @classmethod
    def of(cls, edges: Iterable[Edge]) -> "Correction":
        """An edge that is taken twice cancels."""
        odd: dict[tuple[int, ...], Edge] = {}
        for edge in edges:
            if not odd.pop(edge.detectors, None):
                odd[edge.detectors] = edge
        kept = tuple(odd[detectors] for detectors in sorted(odd))
        symptom = together(Symptom(edge.detectors, edge.observables) for edge in kept)
        return cls(kept, sum(edge.weight for edge in kept), *symptom)

    def remaining(self, error: Symptom) -> Symptom:
        """What is left of an error. Any observable in it is a logical error."""
        return together([error, Symptom(self.detectors, self.observables)])


class Decoded(NamedTuple):
    error: Symptom
    correction: Correction

    @property
    def logical_errors(self) -> tuple[int, ...]:
        """The observables that are still wrong."""
        return self.correction.remaining(self.error).observables


class MatchingGraph:
    """A node for each detector. `edges` finds an edge by its detectors, in rising order."""

    def __init__(self, model: ErrorModel) -> None:
        self.circuit = model.circuit
        chances: dict[tuple[int, ...], dict[tuple[int, ...], float]] = defaultdict(dict)
        whole: dict[tuple[int, ...], list[Source]] = defaultdict(list)
        partly: dict[tuple[int, ...], list[Source]] = defaultdict(list)
        for parts, sources, chance in _split_errors(model):
            for detectors, observables in parts:
                kinds = chances[detectors]
                kinds[observables] = either(kinds.get(observables, 0), chance)
                (partly if parts[1:] else whole)[detectors] += sources
        self.edges: dict[tuple[int, ...], Edge] = {}
        for detectors, kinds in sorted(chances.items()):
            p = min(reduce(either, kinds.values()), _LIKELIEST)
            # Errors with the same detectors can't be told apart, so the likeliest is assumed.
            self.edges[detectors] = Edge(
                detectors,
                max(kinds, key=kinds.__getitem__),
                p if model.has_chances else None,
                log((1 - p) / p) if model.has_chances else 1,
                tuple(whole[detectors]),
                tuple(partly[detectors]),
            )

    def edge(self, a: int, b: int = BOUNDARY) -> Edge:
        """The edge between two detectors, or from one to the boundary."""
        if found := self.edges.get(tuple(sorted(n for n in (a, b) if n != BOUNDARY))):
            return found
        raise QwarsError(f"No edge joins {_name(a)} to {_name(b)}.")

    def decode(self, fired: Iterable[int]) -> Correction:
        """The lightest edges that explain those detectors."""
        lit = {self._checked(detector) for detector in fired}
        match = self._by_pymatching if has_pymatching() else self._by_networkx
        return Correction.of(match(lit))

    def decode_faults(self, faults: Iterable[Fault]) -> Decoded:
        error = symptom_of(self.circuit, faults)
        return Decoded(error, self.decode(error.detectors))

    def pair_up(self, pairs: Iterable[tuple[int, int]]) -> Correction:
        """A lightest path for each pair of detectors, or for a detector and `BOUNDARY`."""
        return Correction.of(edge for a, b in pairs for edge in self.path(a, b))

    def path(self, a: int, b: int = BOUNDARY) -> list[Edge]:
        """A lightest path, which meets the boundary only if it ends there."""
        import networkx

        start, end = self._checked(max(a, b)), min(a, b)
        try:
            _, nodes = networkx.single_source_dijkstra(self._network, start, end)
        except networkx.NetworkXNoPath:
            raise QwarsError(f"No path joins {_name(a)} to {_name(b)}.") from None
        return [self.edge(*step) for step in pairwise(nodes)]

    def as_stim(self) -> str:
        """A noisy circuit's graph, as the text of a detector error model."""
        notes = self.circuit.notes
        lines = [f"detector D{n}" for n in range(len(notes.detectors))[-1:]]
        lines += [f"logical_observable L{n}" for n in range(len(notes.observables))[-1:]]
        for edge in self.edges.values():
            targets = [*(f"D{n}" for n in edge.detectors), *(f"L{n}" for n in edge.observables)]
            lines.append(f"error({edge.chance}) {' '.join(targets)}")
        return "\n".join(lines)

    def _checked(self, detector: int) -> int:
        if detector not in range(len(self.circuit.notes.detectors)):
            raise QwarsError(f"The circuit has no detector {quoted(detector)}.")
        return detector

    @cached_property
    def _matcher(self) -> Any:
        import pymatching

        matcher = pymatching.Matching()
        for edge in self.edges.values():
            add = matcher.add_edge if edge.detectors[1:] else matcher.add_boundary_edge
            add(*edge.detectors, weight=edge.weight)
        return matcher

    def _by_pymatching(self, fired: set[int]) -> list[Edge]:
        nodes = range(self._matcher.num_detectors)
        if not fired.issubset(nodes):
            raise QwarsError(_UNEXPLAINED)
        try:
            chosen = self._matcher.decode_to_edges_array([n in fired for n in nodes])
        except ValueError:
            # It can't go on from a search that failed.
            del self._matcher
            raise QwarsError(_UNEXPLAINED) from None
        return [self.edge(a, b) for a, b in chosen.tolist()]

    @cached_property
    def _network(self) -> Any:
        import networkx

        network = networkx.DiGraph()
        network.add_nodes_from(range(BOUNDARY, len(self.circuit.notes.detectors)))
        for edge in self.edges.values():
            a, b = edge.ends
            network.add_edge(a, b, weight=abs(edge.weight))
            if b != BOUNDARY:
                network.add_edge(b, a, weight=abs(edge.weight))
        return network

    def _by_networkx(self, fired: set[int]) -> list[Edge]:
        import networkx

        # An error that is likelier than not is assumed, and the matching may take it back.
        assumed = Correction.of(edge for edge in self.edges.values() if edge.weight < 0)
        lit = sorted(fired.symmetric_difference(assumed.detectors))
        far = {a: networkx.single_source_dijkstra_path_length(self._network, a) for a in lit}
        # Each detector has a twin on the boundary. Two that pair up leave their twins to pair up.
        choices = networkx.Graph()
        for a in lit:
            if BOUNDARY in far[a]:
                choices.add_edge(a, ~a, weight=far[a][BOUNDARY])
        for a, b in combinations(lit, 2):
            if far[a].get(b, inf) < far[a].get(BOUNDARY, inf) + far[b].get(BOUNDARY, inf):
                choices.add_edge(a, b, weight=far[a][b])
                choices.add_edge(~a, ~b, weight=0)
        matched = [pair for pair in networkx.min_weight_matching(choices) if max(pair) >= 0]
        found = self.pair_up((max(pair), max(min(pair), BOUNDARY)) for pair in matched)
        if list(found.detectors) != lit:
            raise QwarsError(_UNEXPLAINED)
        return [*assumed.edges, *found.edges]


def has_pymatching() -> bool:
    """The site has neither PyMatching nor Stim."""
    return find_spec("pymatching") is not None


def _name(node: int) -> str:
    return "the boundary" if node == BOUNDARY else f"D{node}"


def _split_errors(model: ErrorModel) -> Iterator[tuple[Sequence[Symptom], list[Source], float]]:
    """Each error that fires a detector: its edges, its faults and its chance."""
    simpler = {site: simple_faults(site) for site, _ in model.rows if not is_depolarizing(site)}
    nearby = {
        site: [Symptom(*effect[:2]) for effect in effects]
        for site, effects in Sweep(model.circuit, simpler.values()).by_site()
    }
    for site, group in groupby(model.errors(), itemgetter(0)):
        errors, plain = list(group), site in simpler
        splitter = Splitter(nearby[simpler[site]] if plain else [error[1] for error in errors])
        for _, symptom, names, chance in errors:
            fired = len(symptom.detectors)
            is_whole = len(site.faults) == 1 and fired <= 2
            parts = [symptom] if is_whole else splitter.split(symptom)
            if parts is None:
                raise NotMatchableError(
                    f"Matching can't decode this circuit: the fault {fault_at(site, names[0])} "
                    f"fires {fired} detectors, and doesn't split into faults that fire two at most."
                )
            if fired:
                yield parts, [(site, name) for name in names], chance
